"""Random abilities that the language must accept."""

TESTS = {
    "attack": ["short range", "long range", "first attack", "target is hurt", "target has Hindered", "slug", "melee"],
    "after": ["natural 60", "target is badly hurt", "self is hurt", "ranged", "first attack", "familiarity 13"],
    "use": ["target is hurt", "self has Zap", "Combat", "Expert"],
    "clock": ["self is hurt", "self has Zap", "rank 1", "Scope"],
}
ON_A_ROLL = ["boon {n}", "bane {n}", "boost {n}", "bonus -{n}", "advantage", "disadvantage"]
ON_AN_ATTACK = [
    "crit 8{d}",
    "hits +{n}",
    "hits -{n}",
    "wild dice 1",
    "DR +{n}",
    "DR -{n}",
    "ignore cover",
    "ignore range",
]
ON_AN_ATTACK += ["ignore DR", "ignore DR {n}", "ignore Grit", "ignore Grit {n}"]
OTHERWISE = ["heal {who} {m}", "damage {who} {m}", "damage {who} {m} direct", "energy {who} -{m}", "energy {who} +1"]
OTHERWISE += ["actions {who} +1", "actions {who} -{n}", "apply Zap {m} to {who}", "remove Zap from {who}"]
OTHERWISE += ["counter {who} Charge +{m}", "counter {who} Charge -{m}"]
OTHERWISE += ["apply Zap to {who} for {m} attacks", "apply Hindered to {who} for {n} rounds"]
BY_ITSELF = [
    "attack",
    "attacked",
    "hit",
    "crit",
    "miss",
    "kill",
    "struck",
    "check",
    "turn start",
    "turn end",
    "fight start",
]
MOMENTS = {"attack": ["attack", "hit", "crit", "miss", "kill"], "action": ["use"], "window": ["use"]}


def rule(rng, kind, moments=None):
    moment = rng.choice(moments or MOMENTS.get(kind, BY_ITSELF))
    clock = moment.startswith(("turn", "fight"))
    if moment in ("attack", "attacked", "check"):
        effects = (
            ON_A_ROLL
            + ON_AN_ATTACK * (moment != "check")
            + ["specialty {n}", "area", "area {n}"] * (moment == "attack")
        )
        tests = TESTS["clock" if moment == "check" else "attack"]
    else:
        effects = OTHERWISE + ["extra attack"] * 2 * (moment != "turn end")
        tests = TESTS["clock" if clock else "use" if moment == "use" else "after"]
    numbers = ["1", "2", "rank", *["X"] * (kind in ("property", "condition"))]
    chosen = [
        rng.choice(effects).format(
            n=rng.choice(numbers),
            m=rng.choice([*numbers, "1d2", "1d3+1"]),
            d=rng.randint(0, 9),
            who=rng.choice(["self", "allies", "enemies", *["target", "target", "targets"] * (not clock)]),
        )
        for _ in range(rng.randint(1, 2))
    ]
    conditions = " and ".join(rng.choice(["", "not "]) + test for test in rng.sample(tests, rng.choice([0, 0, 1, 2])))
    return f"{moment}{f' if {conditions}' if conditions else ''}: {', '.join(chosen)}"


def ability(rng, kind, moments=None):
    fields = {"kind": kind, "does": "; ".join(rule(rng, kind, moments) for _ in range(rng.randint(1, 3)))}
    fields["cost"] = rng.choice(["none"] * 4 + ["1 Energy", "2 shots", "1 Charge", "Extra Action", "1 Action"])
    return fields | {"frequency": rng.choice(["none"] * 4 + ["turn", "round", "encounter", "rest"])}
