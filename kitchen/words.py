"""Words reduced to one form, so that "Jalapeños" finds "jalapeno" and "lasagne" finds "Lasagna".

The stores index titles by `stems`: a change to what it returns means that their indexes must be built again.
"""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode does not take apart into a plain letter and an accent.
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "’": "'", "‘": "'", "ʼ": "'"}
)
ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\ufe0e\ufe0f\ufeff™®]")
# The second class holds the vowel signs of Indian scripts and Thai, which are parts of words but not letters.
WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e])+")
APOSTROPHE = re.compile(r"'s\b|(?<=\w)'(?=\w)")
ELISION = re.compile(r"\b(l|d|all|dell|nell)'(?=\w)")

SPELLING_GROUPS = (
    "aioli alioli allioli",
    "aloo alu",
    "baklava baklawa",
    "barbecue barbeque bbq",
    "biryani biriyani briyani biriani",
    "bolognese bolognaise bolonesa bolonhesa bolognesa",
    "borscht borsch borsht borshch",
    "bourguignon bourguignonne bourgignon",
    "bulgur bulghur bulgar",
    "cannelloni canneloni cannelone",
    "caramelized caramelised",
    "chana channa",
    "chapati chapatti chappati",
    "chili chilli chile chilly chilie",
    "clafouti clafoutis",
    "dal dahl dhal daal",
    "deviled devilled",
    "donut doughnut",
    "falafel felafel",
    "fettuccine fettucine fettuccini fettucini",
    "fillet filet",
    "filo phyllo fillo",
    "flavor flavour",
    "ghanoush ganoush ghanouj ganouj ganush",
    "gobi gobhi",
    "goulash gulasch gulyas goulasch",
    "hummus houmous humous hommus hoummos hummous",
    "kebab kabob kebap kabab kebob",
    "keema kheema qeema",
    "kimchi kimchee gimchi",
    "kofta kofte kafta kefta",
    "lasagna lasagne lasana lasanha",
    "linguine linguini",
    "makhani makhni makhanwala",
    "matzo matzah matzoh matza",
    "moussaka mousaka musaka musakka",
    "omelet omelette omlette omelete omelett",
    "pierogi pierogie perogi perogy pierogy perogie pirogi",
    "pilaf pilau pulao pilaff pilav pulav",
    "pita pitta",
    "samosa samoosa",
    "satay sate",
    "savory savoury",
    "shakshuka shakshouka chakchouka shakshuk",
    "shawarma shwarma schawarma shawerma",
    "stroganoff stroganov strogonoff",
    "szechuan sichuan szechwan",
    "tabbouleh tabouli tabouleh tabbouli taboule tabule",
    "tagine tajine",
    "tteokbokki ddeokbokki topokki dukbokki",
    "tzatziki tsatsiki zaziki",
    "whiskey whisky",
    "wonton wantan",
    "yogurt yoghurt yoghourt joghurt",
)
SPELLINGS = {other: group.split()[0] for group in SPELLING_GROUPS for other in group.split()}

# Plurals that the rules in `singular` would get wrong.
IRREGULAR = {
    "loaves": "loaf",
    "leaves": "leaf",
    "halves": "half",
    "knives": "knife",
    "chilies": "chili",
    "chillies": "chili",
    "gateaux": "gateau",
    "tamales": "tamale",
    "sloes": "sloe",
    "joes": "joe",
    "roes": "roe",
    "tiramisus": "tiramisu",
    "ragus": "ragu",
    "menus": "menu",
    "hummuses": "hummus",
    "molasses": "molasses",
    "mousses": "mousse",
    "quiches": "quiche",
    "brioches": "brioche",
    "ganaches": "ganache",
    "ceviches": "ceviche",
    "leches": "leche",
    "kolaches": "kolache",
    "blintzes": "blintz",
}
ENDS_IN_IE = re.compile(
    "(cookie|brownie|blondie|brookie|smoothie|veggie|hoagie|toastie|krispie|crispie|pierogie|perogie|whoopie|sarnie"
    "|slushie|calorie|rotisserie|patisserie|movie|^brie|^pie|potpie|^tie|bowtie)s$"
)


def fold(text: str) -> str:
    """Lower case and without accents. Punctuation stays."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", ACCENTS.sub("", text).casefold())
    return unicodedata.normalize("NFC", ACCENTS.sub("", apart)).casefold().translate(PLAIN_LETTERS)


def words(text: str) -> list[str]:
    """The folded words, with "&" as "and" and without apostrophes: "Shepherd's" is "shepherd"."""
    spaced = ELISION.sub(r"\1 ", fold(text).replace("&", " and "))
    return WORD.findall(APOSTROPHE.sub("", spaced))


def singular(word: str) -> str:
    """By English rules, for a folded word."""
    if word in IRREGULAR:
        return IRREGULAR[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies") and not ENDS_IN_IE.search(word):
        return word[:-3] + "y"
    if word.endswith(("oes", "ches", "shes", "sses", "xes")):
        return word[:-2]
    return word[:-1]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """A folded word in the singular and in one spelling."""
    one = singular(word)
    return SPELLINGS.get(word) or SPELLINGS.get(one, one)


def stems(text: str) -> list[str]:
    """Every word in order: folded, singular and in one spelling. Each holds only letters and digits."""
    return [stem(word) for word in words(text)]
