"""A private menu of any length, in pages of what Discord allows."""

from bot.engine.context import Context
from bot.engine.messages import Button, Menu, Notice

PAGE = 25


def offer(ctx: Context, menu: Menu, pager: Button, page: int) -> None:
    """`pager` is the button that opens this menu, without its last argument, the page."""
    last = (len(menu.choices) - 1) // PAGE
    page = min(page, last)
    turns = [(label, to) for label, to in (("Previous", page - 1), ("Next", page + 1)) if 0 <= to <= last]
    buttons = [Button(label, pager.action, (*pager.args, to)) for label, to in turns]
    shown = menu._replace(choices=menu.choices[page * PAGE : (page + 1) * PAGE])
    ctx.reply_private(
        Notice(menu.prompt + (f" (page {page + 1} of {last + 1})" if last else ""), controls=[shown, *buttons])
    )
    ctx.outbox.in_place = True  # delivery only ever replaces a private message with a private one
