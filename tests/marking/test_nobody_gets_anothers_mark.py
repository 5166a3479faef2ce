"""Generated classes for each platform, in which names and numbers are made to collide."""

import csv
import io
import random
import re
from dataclasses import dataclass

import pytest
from submissions import zipped

from cardlab.marking.feedback_zips import for_moodle
from cardlab.marking.grade_sheets import read_grade_sheet
from cardlab.marking.gradebook import fill
from cardlab.marking.scheme import Marked
from cardlab.marking.sheet_matching import match
from cardlab.marking.students import students_in

FIRST = ["Alfa", "Bravo", "Écho", "Écho-Golf", "Ωmega", "Kilo"]
LAST = ["Alfa", "Bravo", "O'Lima", "Dvořák", "van Zulu", "山"]
GROUPS = ["Lab 1/A", "Lab 1A", "Lab 1-A", "Tue 10:30", "R&D", "RD", "Night_Owls", "Night Owls"]
GROUPS += ["Team 101", "Foxes 102", "103", "Lab 104 105", "Alfa Bravo", "Ryhmä 2", "Bravo's"]
MOODLE_HEADERS = [
    ("Participant ", "Identifier,Full name,Status,Group,Grade,Maximum Grade,Online text"),
    ("Osallistuja ", "Tunniste,Koko nimi,Tila,Ryhmä,Arvosana,Maksimiarvosana,Verkkoteksti"),
    ("Teilnehmer/in", "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Texteingabe"),
    ("参加者", "ID,フルネーム,ステータス,グループ,評点,最大評点,オンラインテキスト"),
]
BRIGHTSPACE_HEADERS = [
    "OrgDefinedId,Last Name,First Name,Lab Groups,C Points Grade <Numeric MaxPoints:99>,End",
    "Numéro,Nom,Prénom,Équipes,C <Numérique PointsMax:99>,Fin de ligne",
    "Tunnus,Sukunimi,Etunimi,Ryhmät,C <Numeerinen Enintään:99>,Loppu",
]


@dataclass(frozen=True)
class Someone:
    id: int
    first: str
    last: str
    group: str

    @property
    def name(self):
        return f"{self.first} {self.last}"


def made_up(rng):
    """Return a class, and who handed in together: a group's name or '', a number, and members."""
    numbers = range(100, 114)  # for people, groups and files alike
    groups = rng.sample(GROUPS, 4) if rng.random() < 0.6 else [""]
    people = [
        Someone(id, rng.choice(FIRST), rng.choice(LAST), rng.choice(groups))
        for id in rng.sample(numbers, 10)
    ]
    work = [("", each.id, [each]) for each in people]
    if groups != [""]:
        numbered = zip(groups, rng.sample(numbers, 4), strict=True)
        work = [(name, id, [p for p in people if p.group == name]) for name, id in numbered]
    return people, [each for each in work if each[2] and rng.random() < 0.8]


def moodle(rng, people, work):
    word, header = rng.choice(MOODLE_HEADERS)
    names = [re.sub("""[&<>"`|':/]""", "", g or m[0].name).replace("_", " ") for g, _, m in work]
    files = [f"{n}_{w[1]}_assignsubmission_file/a.py" for n, w in zip(names, work, strict=True)]
    rows = [[f"{word}{p.id}", p.name, "ok", p.group, "", "99", rng.choice(GROUPS)] for p in people]
    return files, header, rows


def canvas(rng, people, work):
    files = []
    for group, _, (one, *_) in work:
        name = re.sub(r"\W", "", (group.replace(" ", "_") or one.last + one.first).lower())
        own = rng.choice(["a.py", "a.py", "101_102_a.py", "lab_2_21_a.py"])
        late = rng.choice(["", "", "_LATE"])
        files.append(f"{name}{late}_{one.id}_{rng.randrange(100, 114)}_{own}")
        if rng.random() < 0.1:
            files[-1] = f"anon_{100 + len(files)}_555_a.py"
    header = rng.choice(["Student,ID,Section,C (7)", "Étudiant,ID,Section,C (7)"])
    return files, header, [[f"{p.last}, {p.first}", p.id, "A", ""] for p in people]


def brightspace(rng, people, work):
    files = [f"{id}-9 - {g or m[0].name} - Oct 3, 2025 926 PM - a.py" for g, id, m in work]
    files = [re.sub("[/:]", "", name) for name in files]
    rows = [[f"#2{p.id:05}", p.last, p.first, p.group, "", "#"] for p in people]
    return files, rng.choice(BRIGHTSPACE_HEADERS), rows


@pytest.mark.parametrize(("platform", "share"), [(moodle, 0.85), (canvas, 0.3), (brightspace, 0.5)])
def test_a_mark_and_a_page_go_only_to_those_who_did_the_work(tmp_path, platform, share):
    reached = owed = 0
    for seed in range(120):
        rng = random.Random(seed)
        people, work = made_up(rng)
        if not work:
            continue
        files, header, rows = platform(rng, people, work)
        # The work is known by its mark, which is its place in the list.
        (tmp_path / "in.zip").write_bytes(zipped({name: str(n) for n, name in enumerate(files)}))
        text = io.StringIO()
        csv.writer(text).writerows([header.split(","), *rows])
        (tmp_path / "sheet.csv").write_text(text.getvalue(), encoding="utf-8", newline="")
        sheet = read_grade_sheet(tmp_path / "sheet.csv")
        with students_in(tmp_path / "in.zip", lambda file: True) as students:
            places = {s.name: int(s.files[0].read()) for s in students}
            matches = match(students, sheet)
            pages, _ = for_moodle(students, sheet, matches)
        everyone = [Marked(name, marks={"play": place}) for name, place in places.items()]
        book = fill(sheet, matches, everyone, 99, {})

        who = {str(row[0]) + str(row[1]): each for row, each in zip(rows, people, strict=True)}
        written = list(csv.reader(io.StringIO(book.data.decode())))[1:]
        for row in (row for row in written if row[sheet.column]):
            assert who[row[0] + row[1]] in work[int(row[sheet.column])][2], (seed, row)
            reached += 1
        for name, entries in pages.items():
            members = [str(each.id) for each in work[places[name]][2]]
            assert [entry.split("_")[1] for entry in entries] == members, seed
        named = " ".join(text for texts in book.left_out.values() for text in texts)
        assert all(name in matches.certain or name in named for name in places), seed
        owed += sum(len(members) for _, _, members in work)
    assert reached > share * owed, "leaving everyone blank would be safe too"
