"""The pages of tournaments, and of the hall."""

from flask import Blueprint

from web_panel.events import commands, downloads, hall, importing, pages, screen

blueprint = Blueprint("events", __name__)
for _area in (commands, downloads, hall, importing, pages, screen):
    blueprint.register_blueprint(_area.blueprint)
