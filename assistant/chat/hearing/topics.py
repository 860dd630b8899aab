"""Talk that may well name a food but asks for no recipe, and what chat says to it."""

import re

from kitchen.words import fold

WHAT_I_DO = "Name a dish, such as pad thai or banana bread, and I'll find three recipes and compare them."

TOPICS = (
    (
        "I can't set timers or reminders from chat.",
        r"\b(timers?|alarms?|remind|reminders?|countdown|wake me|calendar|to.?do list|preheat)\b",
    ),
    (
        "I can't advise on substitutions.",
        r"\b(substitut\w*|swap\w*|replac\w*|alternatives? (to|for)|in place of|in lieu|sub (for|in"
        r"|out)|interchang\w*)\b"
        r"|\b(use|using|add|put|take|work|ok|okay)\b.{0,200}\binstead\b"
        r"|\b(can|could) i (sub|switch|omit|skip|leave out)\b",
    ),
    (
        "I can't answer questions on nutrition.",
        r"(?<!low )(?<!low-)\b(calories|kcal|caloric|nutrition\w*|nutrients?|nutritious|vitamins?|cholesterol|macros)\b"
        r"|\b(fat|sugar|sodium|protein|carb|calorie) (content|count)|\b(good|bad|healthy) for (you"
        r"|me|my)\b|\bhow healthy\b"
        r"|^(is|are) .*\b(healthy|healthier|unhealthy|fattening|vegan|gluten|high in|low in)\b",
    ),
    (
        "I can't book tables or order food.",
        r"\b(reserv(e|ed|ations?)|book(ing)? (a|me|us|the|an)|table (for|at)|order(ed"
        r"|ing)?(?! to\b)|deliver\w*|near(by| me| here)"
        r"|nearest|closest|restaurants?(?!.style)|reviews?|ratings?|rated|how busy|wait time|(place"
        r"|places|spot) (to|for|that)"
        r"|where (can|do|should|to) (i |we )?(get|eat|go))\b",
    ),
    (
        "I can't change your shopping list from chat.",
        r"\b(shopping|grocery|groceries|(my|the) (list|cart)(?! of)|buy|purchase|(out of|low on) \w+$)\b",
    ),
    (
        "I can't judge whether food is still good.",
        r"\b(expir\w*|spoil\w*|go(es|ne)? (bad|off)|shelf life|still (good|ok|okay|safe|fresh)"
        r"|safe to|use.by|mou?ldy)\b"
        r"|\b(can|could|should|do|to) (i |you |we )?(freeze|refreeze|reheat|store|thaw|defrost)\b"
        r"|\bin the (fridge|freezer) (for|since)\b",
    ),
    (
        "I can't answer cooking questions on their own, but a dish's plan gives its times, temperatures and amounts.",
        r"\bhow (long|many|much|hot)\b|\b(what|which) (temp\w*|heat|setting|wine)\b|\b(cook(ing)?"
        r"|baking|prep) time\b|\bconver(t|sion)\b",
    ),
    (
        "I only help with cooking.",
        r"\b(translat\w*|spell(s|ed|ing)?|pronounc\w*|defin(e|ition)|meaning|mean|in (spanish|french|german"
        r"|italian|chinese|japanese)\W*$"
        r"|(do|would|to) (you |i |they )?say|who (is|was|are|invented|made|won)|(do|did"
        r"|have) you (like|love|eat|ever|prefer|enjoy)"
        r"|your (favou?rite \w+\W*$|name)|are you(?! able)|think (of|about) the|come from"
        r"|difference between|(fun )?facts?|ignore (all|your|previous))\b"
        r"|^\W*(please |can you |could you )?(play(?! ?dough)|call|text"
        r"|turn(?! ?overs?)|open(?!.faced?| sandwich)|sing|draw|write|why)\b",
    ),
)
# These use a topic's words only to say what kind of recipe is wanted.
PRAISE = re.compile(
    r"\b(?:(?:best|top|highest|highly|well|most|(?:5|five)[ -]stars?)[ -](?:rated|reviewed)|(?:5|five)[ -]star"
    r"|with (?:the )?(?:good|great|best|most|rave|high|highest|top) (?:reviews|ratings?)"
    r"|restaurant[ -](?:quality|worthy|grade)|better than (?:the |a )?(?:restaurant|delivery|takeout|takeaway)"
    r"|(?:just )?like (?:they (?:make|do|serve) )?(?:(?:in|at|from) )?(?:the|a|my favou?rite) (?:\w+ )?restaurant"
    r"|(?:instead of|rather than) (?:ordering|buying|delivery)(?: (?:it|in|out|one|some|them))?"
    r"|^why (?:not|don['’]?t we)|remind me (?=how (?:to|do i) (?:make|cook|bake))|(?<=\ba )mean(?= \w)"
    r"|most popular|for (?:the|an?|my|our) (?:school|office|work|team|club|church)(?: \w+)?(?=\W*$|,)"
    r"|free[ -]range|for (?:my|our|an?) \d+[ -]years?[ -]old(?:['’]s)?"
    r"|^nutritious|(?<=\ba )nutritious|(?:i['’]?m |we['’]?re )?out of ideas)\b",
    re.IGNORECASE,
)
PATTERNS = tuple((reply, re.compile(pattern)) for reply, pattern in TOPICS)


def without_praise(text: str) -> str:
    return " ".join(PRAISE.sub("", text).split()) or text


def other_topic(text: str) -> str | None:
    """What to say when the text is about something other than finding a recipe."""
    folded = fold(text)
    return next((f"{reply} {WHAT_I_DO}" for reply, pattern in PATTERNS if pattern.search(folded)), None)
