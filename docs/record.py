"""Record the README's animation from the real page: `python -m docs.record`."""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.browser.tab import Tab, launch
from tests.serving import Server


class Film:
    def __init__(self, tab):
        self.tab, self.frames, self.durations, self.pointer = tab, [], [], (640, 600)

    def shoot(self, milliseconds=60):
        self.tab.page.evaluate("probe.caughtUp()")
        frame = Image.open(io.BytesIO(self.tab.page.screenshot())).convert("RGB")
        # Screenshots leave the pointer out.
        arrow = np.add(self.pointer, [(0, 0), (0, 22), (6, 17), (15, 16)]).ravel().tolist()
        ImageDraw.Draw(frame).polygon(arrow, fill="black", outline="white")
        self.frames.append(frame.resize((960, 540), Image.Resampling.LANCZOS))
        self.durations.append(milliseconds)

    def glide(self, to, steps):
        for at in np.linspace(self.pointer, to, steps + 1)[1:].tolist():
            self.pointer = at
            self.tab.page.mouse.move(*self.pointer)
            self.shoot()

    def drag(self, start, *stops):
        self.glide(start, 4)
        self.tab.page.mouse.down()
        for stop in stops:
            self.glide(stop, 12)
        self.tab.release()
        self.shoot(600)

    def save(self, path):
        # One palette for all frames lets each be stored as its difference from the last.
        palette = self.frames[-1].quantize(255, Image.Quantize.FASTOCTREE)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def main():
    with Server() as server, sync_playwright() as playwright:
        tab = Tab(
            launch(playwright).new_context(viewport={"width": 1280, "height": 720}), server.url
        )
        film = Film(tab)
        film.shoot(1200)
        for handle, height in ((0, 2.4), (1, 7.6)):
            x, y = (column[handle] for column in tab.columns("handles", "x", "y"))
            film.drag(tab.pixel(x, y), tab.pixel(x, height))
        box = tab.button("Add an outlier").bounding_box()
        film.glide((box["x"] + 60, box["y"] + 18), 5)
        tab.click("Add an outlier")
        film.shoot(1500)
        film.drag(tab.pixel_of(-1), tab.pixel(5, 9.3), tab.pixel(1, 9.3))
        film.shoot(2000)
        film.save(Path(__file__).with_name("fitline.gif"))


if __name__ == "__main__":
    main()
