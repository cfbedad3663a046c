"""What the browsers that Playwright does not drive have in common."""


class Remote:
    """A subclass has `run(expression)`."""

    def pointer_actions(self, steps):
        """Each step is "Down", "Up", or a data position to move to."""
        actions = []
        for step in steps:
            if isinstance(step, str):
                actions.append({"type": f"pointer{step}", "button": 0})
            else:
                x, y = map(round, self.run(f"probe.pixel({step[0]}, {step[1]})"))
                actions.append({"type": "pointerMove", "x": x, "y": y, "duration": 60})
        return actions

    def points(self):
        return self.run("['x', 'y'].map(column => probe.model('points').data[column])")

    def line(self, name):
        return self.run(f"(line => [line.gradient, line.y_intercept])(probe.model('{name}'))")
