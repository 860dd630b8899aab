"""The rules that take wishes out of a message: how many eat, their diet, their allergies and what to do without."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_

from assistant.chat.hearing.food_lists import WORD, Listed, list_after, list_before
from assistant.chat.hearing.sentences import OUTSIDE_NAMES, Token, names_food, tokens_in
from kitchen.food.avoiding import Avoided, avoided_by
from kitchen.food.base import foods_by_key
from kitchen.table import ALLERGENS, MAX_SERVINGS
from kitchen.wishes import NO_WISHES, Wishes

CUT = "\0"
COUNTING = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {word: number for number, word in enumerate(COUNTING.split(), 1)}
NUMBERS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "a dozen": 12, "half a dozen": 6}
NUMBER = rf"(?:\d{{1,6}}|{'|'.join(NUMBERS)})\b"
PEOPLE = (
    r"(?:(?:hungry|big|small|little) )?(?:people|persons?|ppl|pax|guests?|adults?|kids?|child(?:ren)?|teenagers?|teens?"
    r"|toddlers?|friends?|diners|mouths|servings?|portions?|of us|of them)\b"
)
COUNT = rf"(?:about |around |roughly )?{NUMBER}(?: ?(?:-|–|to|or) ?{NUMBER})?"
NOT_PEOPLE = (
    r"(?![:.]\d|[ -]?(?:[ap]\.?m|o'?clock|min\w*|hours?|hrs?|days?|nights?|weeks?|months?|years?|yo|dollars?|bucks"
    r"|euros?|pounds?|quid|inch\w*|cm|th|lbs?|kg|g|of (?:my|our|the))\b)"
)
SERVINGS = re.compile(
    rf"\b(?:(?:(?:enough |big enough )?for|to (?:feed|serve)|(?:that )?(?:serves?|feeds?)|serving|feeding|there are"
    rf"|there(?:'ll| will) be|we are|we'?re|we'll be|(?:a )?(?:family|party|group) of|make (?:it|that))"
    rf"(?: (?:a|my|our) (?:family|party|group|crowd) of| the| just)? {COUNT}{NOT_PEOPLE}"
    rf"(?: {PEOPLE})?|{COUNT} {PEOPLE})"
    rf"(?:(?:,| and| plus| ?[&+]) ?{NUMBER} {PEOPLE})*(?: (?:are )?coming(?: over| round)?)?"
)
ALONE = re.compile(r"\b(?:(?:for )?(?:just|only) (?:for )?(?:me|myself)|for (?:me|myself) (?:only|alone))\b(?! and)")

ALLERGY = r"(?:al+erg(?:y|ie|ies|ic|ys)|intol+[ea]r[ae]n(?:t|ces?)|sensitivit(?:y|ies)|anaphyla\w+)"
ALLERGIC_TO = re.compile(
    rf"\b(?:{ALLERGY}(?: reactions?)?"
    r"(?: (?:to|too|of|are|is|includes?)\b| ?[:(-])|(?:sensitive|reacts?(?: badly)?) to\b)"
)
AN_ALLERGY = re.compile(
    rf"\b(?:{ALLERGY}(?:[ -](?:friendly|free|safe)| in (?:the|our|my) \w+)?"
    r"|(?:makes?|will make|gives?) (?:me|him|her|us|them) (?:ill|sick|hives|a rash)"
    r"|(?:is|are) (?:a no[ -]go|a no[ -]no|off limits|not allowed|banned)"
    r"|(?:is|are) (?:dangerous|unsafe|not safe)(?= for (?:me|us|him|her|them|my|our)\b)"
    r"|(?:will|would|could|can) kill (?:me|him|her))\b"
)
SAID_OF = re.compile(r"(?:\b(?:am|is|are|im|as|has|went|gone|eats)|'m|'re) (?:(?:an?|strict|all|both|now|\w+ly) )*$")
COELIAC = re.compile(r"\b(?:coeliac|celiac)s?(?: disease|[ -]friendly)?\b")
FREE = re.compile(r"(?<=\w)[ -]?free\b(?![ -]range| from| of)|(?<=egg)less\b")
SHORT_FOR = {"gf": "gluten", "df": "dairy", "non-dairy": "dairy", "non dairy": "dairy", "nondairy": "dairy"}
SHORT = re.compile(rf"\b(?:{'|'.join(SHORT_FOR)})\b")
DIET = re.compile(
    r"\b(?:(?P<vegan>vegans?|plant[ -]?based)|(?P<pescatarian>pesc[aei]tarians?)"
    r"|(?P<vegetarian>veg[aei]t[ae]ri[ae]ns?|meat[ -]?(?:less|free)"
    r"|(?:(?<=something )|(?<=anything )|(?<=it )|(?<=is )|(?<='m )|(?<=are )|(?<='re ))veggie"
    r"|veggie(?= (?:dinner|lunch|meal|option|version|dish|recipe|idea|please))))\b(?:[ -]friendly)?"
)
CANNOT_EAT = re.compile(
    r"\b(?:(?:can'?t|can ?not|mustn'?t|must not|shouldn'?t|(?:do|does) ?n[o']?t|won'?t|never) "
    r"(?:eats?|have|tolerate|digest|touch|drink)|avoids?|avoiding|gave up|given up)\b"
)
WITHOUT = re.compile(
    r"\b(?:with ?out|w/o|minus|sans|hold the|free (?:from|of)|(?:leave|leaving) out|omit|nothing with)\b"
)
UNWANTED = re.compile(
    r"\b(?:no|not with|but not|except|skip|hates?|dislikes?|can'?t stand|(?:not a|no) fans? of|not keen on"
    r"|(?:do|does) ?n[o']?t (?:like|want|use|add|put|do|contain)|haven'?t got|(?:ran |run )?out of)\b(?![,.!-])"
)
NOT_TOO = re.compile(r"\bnot (?:too|very) (?:spicy|hot|sweet|salty|rich|heavy)\b")
DENIED = re.compile(
    r"(?:\b(?:not|no|non|no longer|nobody is|no one is|nobody has|without)|n't(?: have| need)?)"
    r"(?: an?| any| known| food| to be| be)*[ -]$"
)
WHO = re.compile(
    r"\b(?:for )?(?:(?:(?:one|some|two) of )?(?:my|our|his|her|the|an?) (?:(?!my |our |the )[\w'-]{1,40}+ ){1,4}?"
    r"|(?:i|we|he|she|they|it|someone|somebody|one of us)(?:'?(?:m|re|s|ve))? |[\w']{1,40}+ (?=is |has |are ))"
    r"(?:(?:who|that|is|are|am|has|have|got|an?|also|very|really|both|all|now|just|\w+ly"
    r"|severe|serious|bad|mild) ){0,8}$"
)
WHOM = re.compile(
    r" (?:friends?|guests?|son|daughter|wife|husband|partner|sister"
    r"|brother|mum|mom|dad|kids?|family|diet|version|option)\b"
)
# An allergy to a food of one of these roles is an allergy to what it contains: prawns are crustaceans.
ALLERGENIC_ROLES = frozenset({"nut", "seafood", "grain", "flour", "egg", "milk", "cream", "cheese", "pulse", "protein"})


@dataclass(frozen=True, slots=True)
class Wished:
    wishes: Wishes
    lasting: Wishes
    """Those that are not a part of the dish's name, as the "vegan" of "vegan pancakes" is."""
    allergies: Wishes
    """Those that were said to be allergies."""
    plain: str
    """The message with every wish cut out."""
    rest: str
    """The same, but with the wishes that are a part of the dish's name."""
    unknown_allergies: tuple[str, ...]
    """An empty name stands for an allergy to something that was not named."""
    unknown: tuple[str, ...]
    """Other things to do without that are not known as foods."""
    too_many: bool


def read_wishes(message: str) -> Wished:
    reader = _Reader(message)
    reader.allergies()
    allergies = reader.lasting
    reader.diets()
    reader.unwanted()
    reader.servings()
    return Wished(
        reader.in_name | reader.lasting,
        reader.lasting,
        allergies,
        reader.left(keep_name=False),
        reader.left(keep_name=True),
        tuple(dict.fromkeys(reader.unknown_allergies)),
        tuple(dict.fromkeys(reader.unknown)),
        reader.too_many,
    )


def doing_without(avoided: Avoided) -> Wishes:
    return Wishes(allergies=avoided.allergens, without=(avoided.food,) if avoided.food else ())


def allergic_to(avoided: Avoided) -> Wishes:
    if avoided.allergens:
        return Wishes(allergies=avoided.allergens)
    food = foods_by_key()[avoided.food]
    held = [allergen for allergen in ALLERGENS if allergen in food.contains and food.role in ALLERGENIC_ROLES]
    return Wishes(allergies=tuple(held), without=(food.key,))


class _Reader:
    """Each rule blanks what it has read out of `text`, so that no later rule reads it again."""

    def __init__(self, message: str) -> None:
        self.message = message
        self.text = "".join(sign.lower()[0] for sign in message).replace("’", "'")
        self.name_places: set[int] = set()
        self.lasting = self.in_name = NO_WISHES
        self.unknown_allergies: list[str] = []
        self.unknown: list[str] = []
        self.too_many = False

    def left(self, keep_name: bool) -> str:
        signs = [
            (sign if keep_name else " ") if place in self.name_places else CUT if read == CUT else sign
            for place, (sign, read) in enumerate(zip(self.message, self.text, strict=True))
        ]
        if CUT not in self.text:
            return self.message
        joined = re.sub(rf"(?:\b(?:and|but|with) |[ ,(]){{0,12}}{CUT}[{CUT} ,)]*", ", ", "".join(signs))
        return " ".join(joined.split()).strip(" ,")

    def _cut(self, start: int, end: int, wishes: Wishes = NO_WISHES, of_a_person: bool = False) -> None:
        if of_a_person and (who := WHO.search(self.text, 0, start)) and not names_food(who[0]):
            start = who.start()
        self.text = self.text[:start] + CUT * (end - start) + self.text[end:]
        self.lasting |= wishes

    def _describe(self, start: int, end: int, wishes: Wishes) -> None:
        """Take a word such as "vegan", which may describe the dish or those who eat it."""
        following = WORD.match(self.text[end:].lstrip(f" {CUT}"))
        if denied := DENIED.search(self.text, 0, start):
            self._cut(denied.start(), end, of_a_person=True)
        elif whom := WHOM.match(self.text, end):
            self._cut(start, whom.end(), wishes, of_a_person=True)
        elif SAID_OF.search(self.text, 0, start):
            self._cut(start, end, wishes, of_a_person=True)
        elif not following or tokens_in(following[0])[0].role in {*OUTSIDE_NAMES, "joint"}:
            self._cut(start, end, wishes)
        else:
            self._cut(start, end)
            self.name_places.update(range(start, end))
            self.in_name |= wishes

    def _tokens_at(self, place: int) -> list[Token]:
        """A few words suffice, and reading to the end at every cue would take long."""
        return tokens_in(" ".join(self.text[place:].partition(CUT)[0].split()[:4]))

    def _each(self, cue: re.Pattern[str]) -> list[re.Match[str]]:
        return list(cue.finditer(self.text))

    def _allergy(self, start: int, end: int, listed: Listed) -> None:
        if denied := DENIED.search(self.text, 0, start):
            self._cut(denied.start(), end, of_a_person=True)
            return
        self.unknown_allergies += listed.unknown or [""] * (not listed.known)
        self._cut(start, end, _all(map(allergic_to, listed.known)), of_a_person=True)

    def allergies(self) -> None:
        # From the right, so that a list does not run on into the next wish.
        for cue in reversed(self._each(re.compile(rf"{ALLERGIC_TO.pattern}|{AN_ALLERGY.pattern}"))):
            before, after = list_before(self.text, cue.start()), Listed(cue.end(), cue.end())
            if cue[0].endswith((" to", " too")) or (not before.known and not AN_ALLERGY.fullmatch(cue[0])):
                after = list_after(self.text, cue.end(), insist=True)
                self._allergy(cue.start(), after.end, after)
            elif before.known or re.match(ALLERGY, cue[0]):
                self._allergy(before.start, cue.end(), before)
        for cue in self._each(COELIAC):
            self._describe(*cue.span(), Wishes(allergies=("gluten",)))

    def diets(self) -> None:
        for cue in self._each(DIET):
            self._describe(*cue.span(), Wishes(diet=cue.lastgroup or ""))
        for cue in self._each(SHORT):
            avoided = avoided_by(SHORT_FOR[cue[0]])
            if avoided and not self.text[: cue.start()].endswith(("my ", "his ", "her ")):
                self._describe(*cue.span(), allergic_to(avoided))
        for cue in self._each(FREE):
            listed = list_before(self.text, cue.start())
            if listed.known:
                self.unknown += listed.unknown
                free_of = (allergic_to(one) if one.allergens else doing_without(one) for one in listed.known)
                self._describe(listed.start, cue.end(), _all(free_of))

    def unwanted(self) -> None:
        cues = self._each(re.compile(f"({CANNOT_EAT.pattern})|({WITHOUT.pattern})|{UNWANTED.pattern}"))
        before_dish = bisect_left(cues, True, key=lambda cue: names_food(self.text[: cue.start()]))
        for number, cue in reversed(list(enumerate(cues))):
            after_dish = number >= before_dish
            is_idiom = self._tokens_at(cue.start())[0].role == "manner"  # "No bake"
            insist = bool(cue[2]) or (after_dish and not is_idiom) or bool(cue[1] and "have" not in cue[0])
            listed = list_after(self.text, cue.end(), insist)
            if is_idiom or not (listed.known or listed.unknown):
                continue
            self.unknown += listed.unknown
            of_a_person = not cue[2] and cue[0] != "no"
            self._cut(cue.start(), listed.end, _all(map(doing_without, listed.known)), of_a_person)

        for cue in self._each(NOT_TOO):
            self.unknown.append(cue[0])
            self._cut(*cue.span())

    def servings(self) -> None:
        for cue in self._each(ALONE):
            self._cut(*cue.span(), Wishes(servings=1))
        for cue in self._each(SERVINGS):
            # The 7 of "a recipe for 7 layer dip" counts no people.
            following = self._tokens_at(cue.end())[:1]
            runs_on = following and following[0].role not in {*OUTSIDE_NAMES, "joint"} and cue[0].startswith("for")
            if runs_on and not re.search(PEOPLE, cue[0]) and not names_food(self.text[: cue.start()]):
                continue
            counts = (re.findall(rf"\b{NUMBER}", part)[-1] for part in re.findall(rf"\b{COUNT}", cue[0]))
            people = sum(NUMBERS.get(count) or int(count) for count in counts)
            self.too_many |= not 1 <= people <= MAX_SERVINGS
            self._cut(*cue.span(), Wishes(servings=people) if 1 <= people <= MAX_SERVINGS else NO_WISHES)


def _all(wishes: Iterable[Wishes]) -> Wishes:
    return reduce(or_, wishes, NO_WISHES)
