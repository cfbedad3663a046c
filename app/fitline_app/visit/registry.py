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
    "sharing",
    "importing",
)
FEATURES: list[Feature] = [import_module(f"fitline_app.features.{n}").FEATURE for n in FOLDERS]
PAGES = {page.name: page for feature in FEATURES for page in feature.pages}
_DEFINED = [each for feature in FEATURES for m in feature.actions for each in vars(m).items()]
ACTIONS = {
    each.message: each for name, each in _DEFINED if isinstance(each, Action) and name[0] != "_"
}
