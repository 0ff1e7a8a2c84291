from discord import app_commands
from discord.ext import commands

from bot.cogs.npc import ARRIVAL
from bot.cogs.options import Option, options
from bot.commands.common import attacks, npcs
from bot.commands.common import suggestions as shared
from bot.commands.d6 import actions, builds, gear, suggestions
from bot.discord_io import Interaction
from bot.discord_io.completion import one, several
from bot.discord_io.dispatch import play
from rules.turns import Side

_ATTACK_SKILL = Option("A Weapons style or a Martial Art", one(suggestions.attack_skills))
_TARGETS = several(shared.targets)


class SkillGame(commands.Cog):
    group = app_commands.Group(name="d6", description="The D6 skill game")

    # Building a character

    @options(pips="Pips to add, three to a die; 1 by default")
    @group.command(name="raise", description="Improve a skill, with starting pips and then with CP")
    async def raise_skill(
        self, interaction: Interaction, skill: str, pips: int = 1, character: str | None = None
    ) -> None:
        await play(interaction, builds.raise_skill, skill, pips)

    @options(name="The specialization, such as Ballet")
    @group.command(description="Buy a specialization, which adds 1D where it applies")
    async def specialize(self, interaction: Interaction, skill: str, name: str, character: str | None = None) -> None:
        await play(interaction, builds.specialize, skill, name)

    @options()
    @group.command(description="Give up your remaining starting pips, and buy with CP from now on")
    async def finish(self, interaction: Interaction, character: str | None = None) -> None:
        await play(interaction, builds.finish)

    @options(
        skill=Option("One of your skills", one(suggestions.own_skills)),
        pips="Pips to take back; 1 by default",
        specialization=Option("Refund this specialization, and no pips", one(suggestions.specializations)),
    )
    @group.command(description="Take back pips or a specialization, for what they cost")
    async def refund(
        self,
        interaction: Interaction,
        skill: str,
        pips: int = 1,
        specialization: str | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, builds.refund, skill, pips, specialization)

    @options(language=Option("The language", one(suggestions.languages)))
    @group.command(description="Set your native language, which starts at 3D")
    async def native(self, interaction: Interaction, language: str, character: str | None = None) -> None:
        await play(interaction, builds.native, language)

    @options(
        name="The weapon's name",
        skill=_ATTACK_SKILL,
        damage="Its damage, such as 4D+1",
        specialization=Option("The specialization that applies to it, such as Sword", one(suggestions.specializations)),
    )
    @group.command(description="Add a weapon, or change the one of that name")
    async def weapon(
        self,
        interaction: Interaction,
        name: str,
        skill: str,
        damage: str,
        specialization: str | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, gear.weapon, name, skill, damage, specialization)

    @options(weapon=Option("One of your weapons, or none", one(suggestions.weapons_or_none)))
    @group.command(description="Choose the weapon that you attack with")
    async def equip(self, interaction: Interaction, weapon: str, character: str | None = None) -> None:
        await play(interaction, gear.equip, weapon)

    @options(weapon=Option("One of your weapons", one(suggestions.weapons)))
    @group.command(description="Take a weapon off your sheet")
    async def drop(self, interaction: Interaction, weapon: str, character: str | None = None) -> None:
        await play(interaction, gear.drop, weapon)

    @options(rating="Such as 1D+2; 0 for none")
    @group.command(description="Set your armor, which adds to Fortitude against damage")
    async def armor(self, interaction: Interaction, rating: str, character: str | None = None) -> None:
        await play(interaction, gear.armor, rating)

    @options(skill=Option("Dodge by default, or Parry, or Gun Fu", one(suggestions.defense_skills)))
    @group.command(description="Choose the skills that you defend with")
    async def defense(
        self, interaction: Interaction, skill: str = "Dodge", plus: str | None = None, character: str | None = None
    ) -> None:
        await play(interaction, gear.defense, skill, plus)

    # Combat

    @options(target=Option("Who to attack; your last target by default", one(shared.targets)), skill=_ATTACK_SKILL)
    @group.command(description="Attack with your equipped weapon, or unarmed")
    async def attack(
        self,
        interaction: Interaction,
        target: str | None = None,
        weapon: str | None = None,
        skill: str | None = None,
        plus: str | None = None,
        bonus: str | None = None,
        dice: str | None = None,
        force: bool | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, attacks.attack)

    @options(difficulty="The hazard's Difficulty; falling short of it wounds")
    @group.command(description="Resist poison, cold or another hazard with Fortitude")
    async def resist(
        self,
        interaction: Interaction,
        difficulty: int,
        plus: str | None = None,
        bonus: str | None = None,
        dice: str | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, actions.resist)

    @options(allies=Option("Allies with commas, the most important first", _TARGETS))
    @group.command(description="Give one ally for each success +1D on their next turn")
    async def command(
        self,
        interaction: Interaction,
        allies: str,
        plus: str | None = None,
        bonus: str | None = None,
        dice: str | None = None,
        force: bool | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, actions.command, allies)

    @options(targets=Option("Opponents, with commas", _TARGETS))
    @group.command(description="Intimidate opponents, leaving those beaten at -1D for a round")
    async def demoralize(
        self,
        interaction: Interaction,
        targets: str,
        plus: str | None = None,
        bonus: str | None = None,
        dice: str | None = None,
        force: bool | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, actions.demoralize, targets)

    @options(
        who=Option("The patient", one(shared.targets)),
        skill=Option("Treat Injury by default; Medicine for illness and poison", one(suggestions.treating_skills)),
    )
    @group.command(description="Lower a wound by one level; each wound gets one try")
    async def treat(
        self,
        interaction: Interaction,
        who: str,
        skill: str = "Treat Injury",
        plus: str | None = None,
        bonus: str | None = None,
        dice: str | None = None,
        force: bool | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, actions.treat, who, skill)

    # For GMs

    @options(
        **ARRIVAL,
        skills="Such as: Dodge 3D, Fortitude 2D+1",
        attack=_ATTACK_SKILL._replace(description="Its attack skill; its best by default"),
        damage="Its damage; 3D by default",
        armor="Its armor, such as 1D",
    )
    @group.command(description="GM: add NPCs, and keep their stat block for next time")
    async def npc(
        self,
        interaction: Interaction,
        name: str,
        skills: str | None = None,
        attack: str | None = None,
        damage: str | None = None,
        armor: str | None = None,
        count: int | None = None,
        side: Side | None = None,
        group: str | None = None,
    ) -> None:
        await play(interaction, npcs.add)

    @options(
        name="The skill's name", trained="It is harder without training", family="It has fields, as Knowledge does"
    )
    @group.command(name="new-skill", description="GM: add a skill of your own")
    async def new_skill(self, interaction: Interaction, name: str, trained: bool = False, family: bool = False) -> None:
        await play(interaction, builds.new_skill, name, trained, family)
