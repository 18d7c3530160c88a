"""Processor time and peak memory of importing hostile files, and the worst that each limit lets in.

On Linux: `python3 benches/imports.py target/release/armspan [NAME...]`. Each must end within 10 s and 1.5 GB.
"""

import io
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import zipfile

MB = 1_000_000
MOST_SECONDS = 10
MOST_MEGABYTES = 1500
BLOCK = "Ox CR 1\nN Large animal\nInit +0\nAC 12\nSpeed 30 ft.\nMelee {}\n\n"
ATTACKS = "".join(f"+1 glaive {chr(97 + n % 26)}{chr(97 + n // 26)} +3 (1d6+1 plus grab), " for n in range(85))
HERO = '<document><public><program name="Hero Lab"/>{}</public></document>'
CHARACTER = '<character name="Ox"><size name="Large"/><melee>{}</melee></character>'
SCENE = '{"_id":"a","name":"A","width":100000,"height":100000,"padding":0,"grid":100,"gridType":1,"tokens":[],'
UVTT = '{"format":0.3,"resolution":{"map_origin":{"x":0,"y":0},"map_size":{"x":1000,"y":1000},"pixels_per_grid":1},'


def filled(piece, size):
    return piece * (size // len(piece))


def zipped(parts):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, text in parts.items():
            file.writestr(name, text)
    return archive.getvalue()


def row(*cells):
    return "<row>" + "".join(f'<c t="str"><v>{cell}</v></c>' for cell in cells) + "</row>"


def workbook(rows, sheets=1, strings=""):
    listed = "".join(f'<sheet name="S{n}" sheetId="{n + 1}" r:id="r{n}"/>' for n in range(sheets))
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = "".join(f'<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/s.xml"/>' for n in range(sheets))
    root = f'<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped({
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": f"<Relationships>{root}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
        "xl/worksheets/s.xml": f"<worksheet><sheetData>{row('Name', 'Size', 'Melee')}{row('Ox', 'Large')}{rows}</sheetData></worksheet>",
    })


def weapons(count):
    return "".join(f'<weapon name="w{n}" attack="+{n % 9}" damage="1d6"/>' for n in range(count))


def actor(number, items):
    system = {"traits": {"size": "med"}, "abilities": {"str": {"value": 10}}}
    return json.dumps({"_id": str(number), "name": f"Ox {number}", "type": "npc", "system": system, "items": items}) + "\n"


def attack(number):
    action = {"actionType": "mwak", "damage": {"parts": [{"formula": "1d6"}]}}
    return {"name": f"w{number}", "type": "attack", "system": {"actions": [action]}}


def noted(actions, notes):
    item = attack(0)
    item["system"] = {"actions": item["system"]["actions"] * actions, "effectNotes": notes, "subType": "x" * MB}
    return item


def long_walls(form):
    return ",".join(form(n / 1000) for n in range(100_000))


# The name, the file, and whether to pick one creature.
FILES = [
    ("sheets that share a part", lambda: workbook("<row/>" * 7 * MB, sheets=200), False),
    ("50 million shared strings", lambda: workbook("", strings="<si/>" * 50 * MB), False),
    ("28 MB of nested XML", lambda: HERO.format("<a>" * 4 * MB + "</a>" * 4 * MB), False),
    ("248 MB of nested XML", lambda: HERO.format("<a>" * 35 * MB + "</a>" * 35 * MB), False),
    ("workbook: shared strings", lambda: workbook("", strings="<si/>" * 7_900_000), False),
    ("workbook: tags", lambda: workbook(row("Elk", "Large", *["1"] * 7) * 199_000), True),
    ("workbook: bytes", lambda: workbook(row("Elk", "Large", "", "x" * 9_500) * 9_900), False),
    ("XML: parts", lambda: HERO.format(CHARACTER.format("") + "<a>x</a>y" * 1_990_000), False),
    ("XML: weapons", lambda: HERO.format(CHARACTER.format(weapons(100) * 10) * 94), False),
    ("archive: parts", lambda: zipped({f"{n}.xml": "" for n in range(19_990)} | {"[Content_Types].xml": ""}), False),
    ("table: cells", lambda: "Name,Size\nOx,Large\n" + ("Elk,Large" + "," * 148 + "\n") * 199_000, True),
    ("table: bytes", lambda: "Name,Size,Notes\n" + f"Ox,Large,{'x' * 25_000}\n" * 10_000, False),
    ("table: values", lambda: "Name,Size,Melee\n" + filled(f'Ox,Large,"{ATTACKS}"\n', 31 * MB), False),
    ("table: attacks", lambda: "Name,Size,Melee\n" + f'Ox,Large,"{ATTACKS}"\n' * 1_800, False),
    ("table: repeats", lambda: "Name,Size,Melee\n" + f'Ox,Large,"{filled("bite +1 (1d6), ", 3_100)}"\n' * 1_900, False),
    ("table: no attacks", lambda: "Name,Size,Melee\n" + f'Ox,Large,"{filled("a, ", 3_100)}"\n' * 1_900, False),
    ("table: abilities", lambda: "Name,Size,Special Attacks\n" + f'Ox,Large,"{filled("gaze, ", 3_100)}"\n' * 1_900, False),
    ("blocks: values", lambda: filled(BLOCK.format(ATTACKS), 31 * MB), False),
    ("blocks: count", lambda: BLOCK.format("bite +1 (1d6)") + BLOCK.format("bite").replace("Ox", "Elk") * 199_000, True),
    ("blocks: Markdown lines", lambda: BLOCK.format("bite") + "- *a* [b](c) d\n" * 1_990_000, False),
    ("blocks: Markdown marks", lambda: BLOCK.format("bite") + ("*a [" * 240_000 + "\n") * 32, False),
    ("blocks: HTML tags", lambda: "<html>" + BLOCK.format("bite").replace("\n", "<br>") + filled("<b>", 31 * MB), False),
    ("blocks: labels", lambda: BLOCK.format("bite") + filled("AC 1 ", 31 * MB), False),
    ("notes: fences", lambda: "```statblock\nname: Ox\nsize: Large\n```\n" + "```statblock\nname: Elk\nsize: Large\n```\n" * 199_000, True),
    ("wiki: cells", lambda: ("|Name|Ox" + "|Elk" * 49 + "|\n|Size" + "|Large" * 50 + "|\n|AC" + "|12" * 50 + "|\n\n") * 3_900, True),
    ("pack: documents", lambda: "".join(actor(n, [attack(0)] * 7) for n in range(199_000)).replace("Ox 0", "Ox"), True),
    ("pack: attacks", lambda: filled(actor(0, [attack(n) for n in range(1000)]), 250 * MB).replace('"_id": "0", ', ""), False),
    ("pack: values", lambda: "".join(actor(n, [{"system": [[0]] * 390}]) for n in range(9_900)), False),
    ("pack: notes", lambda: actor(0, [noted(1000, ["a"] * 1_900_000)]), False),
    ("map: objects", lambda: SCENE + '"walls":[],"drawings":[' + ",".join(['{"a":1}'] * 1_990_000) + "]}", False),
    ("map: numbers", lambda: SCENE + '"walls":[],"flags":{"a":[' + "0," * 125 * MB + "0]}}", False),
    ("map: long walls", lambda: UVTT + '"line_of_sight":[' + long_walls('[{{"x":{0},"y":0}},{{"x":1000,"y":9{0:06.3f}}}]'.format) + "]}", False),
    ("map: picture", lambda: UVTT + '"line_of_sight":[],"image":"iVBORw0KGgoA' + "A" * 990 * MB + '"}', False),
]


def write(make, path):
    content = make()
    with open(path, "wb") as file:
        file.write(content if isinstance(content, bytes) else content.encode())


def measure(program, name, make, picks_one, folder):
    path = os.path.join(folder, "input")
    # A child's peak memory starts at its parent's, so the file is made in another.
    writer = multiprocessing.get_context("fork").Process(target=write, args=(make, path))
    writer.start()
    writer.join()
    command = [program, "import", "input", "--force", "-o", "out.toml", *(["--only", "Ox"] if picks_one else [])]
    child = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    last_line = child.stdout.read().rstrip().rpartition("\n")[2]
    _, status, used = os.wait4(child.pid, 0)
    seconds = used.ru_utime + used.ru_stime
    megabytes = used.ru_maxrss * 1024 / MB
    print(f"{name:<27}{seconds:6.2f} s{megabytes:6.0f} MB  {last_line[:110]}", flush=True)
    return os.WIFEXITED(status) and seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES


def main(program, *wanted):
    picked = [file for file in FILES if not wanted or any(word in file[0] for word in wanted)]
    with tempfile.TemporaryDirectory() as folder:
        passed = [measure(os.path.abspath(program), *file, folder) for file in picked]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main(*sys.argv[1:])
