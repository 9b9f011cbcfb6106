"""What any program needs: errors, checks on arguments, files, and taking turns."""
