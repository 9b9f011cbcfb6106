"""A static web site on which the notebooks run in the browser, with nothing to install."""
