"""All the SQL. The store keeps JSON text, and knows nothing of what it means."""

from bot.store.campaigns import Campaigns
from bot.store.cards import Cards
from bot.store.database import Database
from bot.store.journal import Journal
from bot.store.retention import Retention


class Store:
    def __init__(self, database: Database) -> None:
        self.campaigns = Campaigns(database)
        self.journal = Journal(database)
        self.cards = Cards(database)
        self.retention = Retention(database)
