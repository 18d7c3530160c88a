//! A stat block's name, among the other lines above its figures.

use crate::stat_blocks::{LURKER, WARDEN};
use crate::{names, read, warning};

const FIGURES: &str = "LN Medium humanoid (human)\nInit +1\nAC 17\nSpeed 20 ft.\nSkills Ride +4\n";

#[test]
fn class_source_and_flavour_are_no_name() {
    for heading in [
        "Ada Quill\n\nHuman fighter 1\n",
        "Ada Quill\nFemale half-elf inquisitor (lamp warden) 3 (Book of Lamps 41)\n",
        "Ada Quill\nHalf-orc cleric of the Dawn 2/rogue 1\n",
        "Ada Quill\nLevel 3 Human Rogue\nPlayer: Sam\n",
        "Ada Quill\nAdvanced wererat (Book of Rats 7)\n",
        "Ada Quill\nFemale human fighter 3 CR 2\n",
        "Ada Quill\nHuman fighter 3\nCR 2\nXP 600\n",
        "Ada Quill\nXP 600 CR 2\n",
        "Ada Quill\nXP 600\nHuman Bridge Warden 1 (Book of\nLong Bridges 28)\n",
        "## Ada Quill\nHill giant zombie\n",
        "# Folk of the Bridge\nAda Quill\n",
        "# Ada Quill\nShe has a lamp and a wide,\n\ntoothy grin; it is not kind.\nSource Bogs\nXP 600\n",
        "# Ada Quill\n![[ada.png]]\n#npc #town\n*Rust streaks her mail.*\n## Stat Block\n**Source** Bogs pg. 12\n",
        "Ada Quill\nThis stooped woman leans on a pole that is twice\nher height.\n",
        "Ada Quill\nDwarf stalwart defender 2\nLG\n800 XP\n",
        "Ada Quill\n3rd-level half-elf ranger\nBook of Bogs pg. 14\n",
        "Ada Quill\n\"I hold the bridge\"\nA tall guard\n",
        "Name: Ada Quill\nClass: Fighter\n",
        "Ada Quill: Female elf Rog 2; CR 2; ",
        "Ada Quill, female elf Rog2: CR 2; ",
        "Ada Quill (human fighter 2)\n",
        "Ada Quill; CR: 4; XP: 1,200; Human shaman 5 Align: ",
    ] {
        let imported = read([heading, FIGURES, LURKER, heading, FIGURES].concat());
        assert_eq!(
            names(&imported),
            ["Ada Quill", "Reef Lurker", "Ada Quill"],
            "{heading}"
        );
        assert!(
            imported
                .warnings
                .iter()
                .all(|it| !it.text.contains("guess")),
            "{heading}"
        );
    }
}

#[test]
fn a_name_may_look_like_a_class() {
    for name in [
        "Goblin warrior 1",
        "Skeleton, Human Warrior 1",
        "Female Minotaur",
        "Spider (Female)",
        "Gear Golem",
    ] {
        assert_eq!(
            names(&read(format!("Chapter One\n{name} CR 1\n{FIGURES}"))),
            [name]
        );
    }
}

#[test]
fn a_class_with_no_name_above_it_is_called_a_guess() {
    let imported = read([WARDEN, FIGURES, "Human fighter 1\n", FIGURES].concat());
    assert_eq!(names(&imported)[2], "Human fighter 1");
    warning(&imported, "the name is a guess");
}
