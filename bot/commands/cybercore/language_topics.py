"""The entries in `/rules` that teach a GM to write abilities."""

from bot.commands.game import Topics

EXAMPLES = {
    "Point Blank, a passive": "attack if short range: boon 1",
    "Double Tap, an attack": "attack: bane 1, hits +2",
    "Field Patch, an action": "use: heal target 1d6, remove Suffering from target",
    "Press On, a window": "use: damage target 1",
    "Burning, a condition": "turn start: damage self X direct",
    "Incendiary, a property": "hit: apply Burning X to target for 2 rounds",
}

TOPICS: Topics = {
    "Abilities": [
        "A GM teaches Trusty the rest of the book with /ability add, /ability paste or /ability import. "
        "All of this is Trusty's, not the book's.",
        (
            "kind",
            "passive works by itself. attack is declared with one. action stands alone. window is a button after a "
            "confirmed Combat Window. property works on any weapon that lists its name. "
            "condition works on whoever bears it.",
        ),
        ("does", "Its rules, such as attack if short range: boon 1. The topic does explains them."),
        (
            "sp",
            "Its price. Without one it is not for sale: /ability grant gives it, and until then players do not see it.",
        ),
        (
            "requires",
            "Any of these, with commas and or: a tier, a weapon skill, melee, ranged, small, medium, heavy, "
            "a property, a Core, rank 5, familiarity 15, another ability.",
        ),
        (
            "cost",
            "2 Actions, Extra Action, 1 Energy, 2 shots, or a counter such as 1 Medkit. "
            "An attack or an action costs 1 Action unless you name Actions.",
        ),
        ("frequency", "Once a turn, round, encounter or rest."),
        "To change one, give /ability add its name and the new fields. none empties a field.",
    ],
    "does": [
        "A rule is a moment, then any conditions, a colon, and its effects. Put a semicolon between rules.",
        ("The pattern", "moment if condition and condition: effect, effect"),
        *EXAMPLES.items(),
        "The topics does moments, does conditions and does effects list every word. Case and spacing do not matter.",
    ],
    "does moments": [
        "A rule starts with the moment at which it acts.",
        ("attack, attacked", "before the roll of the owner's attack, or of one on the owner"),
        ("hit, crit, miss, kill", "after the owner's attack. A crit is also a hit"),
        ("struck", "after a hit on the owner"),
        ("use", "when an action or a window is used"),
        ("check", "before the roll of the owner's /check"),
        ("turn start, turn end, fight start", "the owner's"),
        ("For example", "kill: energy self +1; struck if melee: damage target 1"),
    ],
    "does conditions": [
        "After the moment, if adds conditions. Join them with and or with or, and put not before any.",
        ("short range, standard range, long range", "of this attack; short unless stated"),
        ("slug, melee, small, Scope, Medic, rank 5", "and whatever else requires takes. The weapon is this attack's"),
        ("target has NAME, self has NAME", "a condition, such as Hidden"),
        ("target is hurt, target is badly hurt", "under their maximum, or at half or less. The same goes for self"),
        ("first attack", "of this turn"),
        ("natural 90", "or more, after the roll"),
        ("skill NAME", "for a check"),
        ("For example", "attack if first attack and not long range: advantage"),
    ],
    "does effects": [
        "Some effects change a roll, at attack, attacked or check. The others happen at any other moment.",
        ("On any roll", "boon N, bane N, boost N, bonus +N, advantage, disadvantage"),
        (
            "On an attack",
            "crit 90, hits +N, wild dice N, DR -N, ignore cover, ignore range, ignore DR, ignore Grit 2, "
            "specialty N, area (or area N, for N more targets)",
        ),
        (
            "At other moments",
            "heal WHO N, damage WHO N, damage WHO N direct (past Grit and DR), energy WHO +N, "
            "actions WHO -N, counter WHO Medkit +N, "
            "apply NAME N to WHO for N rounds (or attacks), remove NAME from WHO, extra attack",
        ),
        ("At any moment", "note, and then any text up to the end of the rule"),
        ("WHO", "self, target, targets, allies (self included) or enemies"),
        ("N", "a number, rank, or X, which is the value of a property or a condition. Except before a roll, dice too"),
        ("For example", "crit: damage target 1d4+1 direct, apply Hindered to target for 1 round"),
    ],
}
