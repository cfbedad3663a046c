"""The features, and the pages and actions that they bring."""

from importlib import import_module

from fitline_app.model.actions import Action
from fitline_app.session import Feature

# Folders of features/. The navigation lists their pages in this order.
FOLDERS = (
    "toolbar",
    "fit",
    "descent",
    "inputs",
    "overfit",
    "classroom",
    "lessons",
    "my_work",
    "phones",
    "sharing",
    "importing",
)
FEATURES: list[Feature] = [import_module(f"fitline_app.features.{n}").FEATURE for n in FOLDERS]
PAGES = {page.name: page for feature in FEATURES for page in feature.pages}
_MODULES = [vars(module) for feature in FEATURES for module in feature.actions]
_PUBLIC = [each for module in _MODULES for name, each in module.items() if name[0] != "_"]
ACTIONS = {each.message: each for each in _PUBLIC if isinstance(each, Action)}
