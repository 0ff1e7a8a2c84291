"""The button that opens a modal, with what was typed into it if that was refused."""

from bot.engine import Call, Does, Outcome, Result, Who, button
from bot.engine.command import COMMANDS, FORM
from bot.engine.forms import modal


class FormOffered(Result):
    """Its message is shown only if it is too late for a modal."""

    title: str


@button("form", Who.MEMBER, Does.READ)
async def reopen(call: Call, action: str, refused: int) -> Outcome:
    command = COMMANDS[FORM + action]
    typed = call.engine.refused_forms.get((call.request.user, refused))
    return call.reply(FormOffered(command.description, modal=modal(command, typed)), private=True)
