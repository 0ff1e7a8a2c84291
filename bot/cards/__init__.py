"""Every sentence and every layout of a result. Nothing here knows Discord's library, or changes a campaign."""

from bot.cards.events import describe_all
from bot.cards.layout import Page, Row, Section, listing, notice
from bot.cards.registry import card, card_line
from bot.engine.messages import Message

__all__ = ["Message", "Page", "Row", "Section", "card", "card_line", "describe_all", "listing", "notice"]
