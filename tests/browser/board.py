"""One board on a page, worked with the real mouse."""

from playwright.sync_api import expect

import devils_widget as dw

expect.set_options(timeout=15_000)

# The middle of a card's top strip once it has come to rest; of the slot, for an empty pile.
SPOT = """([pile], size) => {
    const card = [...pile.querySelectorAll(".dw-card")].at(-size) ?? pile;
    const {left, top} = pile.getBoundingClientRect();
    const [x, y] = card === pile ? [0, 0] : [card.offsetLeft, card.offsetTop];
    return [left + x + card.offsetWidth / 2, top + y + (size > 1 ? 5 : card.offsetHeight / 2)];
}"""


class Board:
    def __init__(self, root):
        self.root = root
        self.page, self.mouse, self.keyboard = root.page, root.page.mouse, root.page.keyboard
        self.status = root.get_by_role("status")
        self.banner = root.locator(".dw-banner")
        self.rows = root.locator("[data-move]:not(.dw-branch)")
        self.branches = root.locator(".dw-branch")
        self.selected = root.locator(".dw-selected")

    def wait(self):
        self.pile("t1").wait_for(state="attached", timeout=60_000)
        # This scrolls to it. A cell that was far out of view takes no click until it is drawn.
        self.root.hover(trial=True)
        return self

    def pile(self, name):
        return self.root.locator(f"[data-pile='{name}']")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def choose(self, item):
        """From whichever menu has it."""
        entry = self.root.locator(".dw-menu").get_by_text(item)
        name = entry.evaluate("entry => entry.closest('.dw-menu').ariaLabel")
        if self.button(name).is_visible():
            self.button(name).click()
        else:
            self.choose(f"{name}…")
        entry.click()

    def type_number(self, number):
        self.button("New deal").click()
        self.root.get_by_label("Deal number").fill(number)

    def cards(self, name):
        faces = self.pile(name).locator("[data-card]")
        return faces.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def targets(self):
        marked = self.root.locator(".dw-target")
        return marked.evaluate_all("piles => piles.map(pile => pile.dataset.pile)")

    def spot(self, name, size=1):
        return self.pile("f1" if name == "f" else name).evaluate_all(SPOT, size)

    def click(self, name, size=1, count=1):
        self.mouse.click(*self.spot(name, size), click_count=count)

    def pick_up(self, source, size=1):
        self.mouse.move(*self.spot(source, size))
        self.mouse.down()

    def drag(self, source, target, size=1):
        self.pick_up(source, size)
        self.mouse.move(*self.spot(target), steps=3)
        self.mouse.up()

    def play(self, notation, by_dragging=False):
        move = dw.Move(notation)
        if move in ("draw", "redeal"):
            self.click("stock")
        elif by_dragging:
            self.drag(move.source, move.target, move.size)
        else:
            self.click(move.source, move.size)
            self.click(move.target)

    def expect_at(self, depth, of=None):
        """Wait until Python has put the cursor so many moves in."""
        counter = self.root.locator(".dw-side-heading .dw-quiet")
        expect(counter).to_have_text(f"{depth} of {depth if of is None else of}")

    def expect_shows(self, position):
        data = position.to_dict()
        piles = {f"t{index}": pile for index, pile in enumerate(data["tableau"], 1)}
        piles = {
            name: pile[hidden:]
            for (name, pile), hidden in zip(piles.items(), position.face_down, strict=True)
        }
        piles |= {f"f{index}": pile for index, pile in enumerate(data["foundations"], 1)}
        piles |= {"w": data["waste"], "stock": []}
        piles |= {f"c{index}": [*cell] for index, cell in enumerate(position.cells, 1)}
        if position.rules.reserve:
            piles["r"] = data["reserve"][-1:]
        assert {name: self.cards(name) for name in piles} == piles
