"""Every sentence and every layout of a result. Nothing here knows Discord's library, or changes a campaign."""
