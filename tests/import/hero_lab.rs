//! Hero Lab's exports and portfolios, and the limits of XML.

use armspan::{Creature, Length, Size, Trait};

use crate::workbooks::archive;
use crate::{assert_says, attack, names, only_creature, read, refusal, warning};

fn character(attributes: &str, size: &str, inside: &str) -> String {
    format!(r#"<character {attributes}><size name="{size}"/>{inside}</character>"#)
}

fn export(characters: &str) -> String {
    format!(r#"<document><public><program name="Hero Lab"/>{characters}</public></document>"#)
}

fn hero(inside: &str) -> Creature {
    only_creature(&export(&character(r#"name="Ida""#, "Medium", inside)))
}

fn ready(creature: &Creature) -> Vec<(&str, bool)> {
    creature
        .attacks
        .iter()
        .map(|attack| (attack.name.as_str(), attack.ready))
        .collect()
}

#[test]
fn a_character_is_the_creature_that_its_printed_figures_make() {
    let exported = only_creature(&export(
        r#"<character name=" Pip " role="npc" relationship="ally">
        <size name="Tiny"><space text="2'" value="2.5"/><reach value="0"/></size>
        <attributes><attribute name="Strength"><attrbonus modified="-2"/></attribute>
          <attribute name="Dexterity"><attrbonus text="+3/+4" modified="+4"/></attribute></attributes>
        <armorclass ac="18" touch="16" flatfooted="14"/><personal><charheight value="18"/></personal>
        <maneuvers cmb="&#150;1" cmd="12"><maneuvertype name="Bull Rush" cmb="+1" cmd="14"/>
          <maneuvertype name="Feint" cmb="-1" cmd="12"/><maneuvertype name="Trip" cmb="-1" cmd="Immune"/></maneuvers>
        <damagereduction><special name="Damage Reduction (15/-)"/></damagereduction>
        <feats><feat name="Combat Reflexes"/></feats><attack><special name="Grab: Claw (Ex)"/></attack>
        <movement><speed value="20"/><basespeed value="30"/><special name="Fast Movement (+10)"/>
          <special name="Climbing (10 feet)"/><special name="Flight (50 feet, Good)"/></movement>
        <melee><weapon name="Claw x2 (sprite)" attack="+5 x2" damage="1d2&#151;1"/></melee></character>"#,
    ));
    let mut printed = only_creature(
        "Pip CR 1\nN Tiny fey\nInit +4\nAC 18, touch 16, flat-footed 14\nDR 15/-\n\
         Speed 20 ft., climb 10 ft., fly 50 ft.\nMelee claw +5 (1d2-1 plus grab)\nStr 6, Dex 18\n\
         CMB -1 (+1 bull rush); CMD 12 (14 vs. bull rush, can't be tripped)\nFeats Combat Reflexes",
    );
    printed.side = Some("party".into());
    printed.height = Some(Length::inches(18));
    assert_eq!(exported, printed);
    assert!(exported.traits.contains(&Trait::Untrippable));
}

#[test]
fn only_what_is_in_hand_is_ready_and_a_thrown_weapon_has_two_uses() {
    let ida = hero(
        r#"<melee><weapon name="Bite (race)" attack="+1" damage="1d4"/>
        <weapon name="Dagger" categorytext="Melee Weapon, Thrown Weapon" attack="+6/+1" damage="1d4+2">
          <rangedattack attack="+4" rangeincvalue="20'"/></weapon>
        <weapon name="Old Faithful" categorytext="Reach Weapon" attack="+7" damage="1d8+7/1d8+4"/>
        <weapon name="Old Faithful" categorytext="Reach Weapon" attack="+7" damage="1d8+7/1d8+4" equipped="bothhands"/>
        <weapon name="Whip" categorytext="Melee Weapon, Reach Weapon" attack="+2" damage=""/></melee>
        <ranged><weapon name="Crossbow, Light" attack="+4" damage="Special"><rangedattack rangeincvalue=""/></weapon></ranged>"#,
    );
    let held = [
        ("bite", true),
        ("dagger", false),
        ("old faithful", true),
        ("whip", false),
    ];
    assert_eq!(
        ready(&ida),
        [
            &held[..],
            &[("thrown dagger", false), ("light crossbow", false)]
        ]
        .concat()
    );
    let pole = attack(&ida, "old faithful");
    assert_eq!(pole.weight, Some(armspan::Weight::TwoHanded));
    let thrown = attack(&ida, "thrown dagger");
    assert_eq!(
        (pole.reach_weapon, pole.reach, pole.damage.clone()),
        (true, None, "1d8+7".parse().ok())
    );
    assert_eq!((thrown.thrown, thrown.bonus_before_size), (true, Some(4)));
    assert_eq!(thrown.range_increment, Some(Length::feet(20)));
    assert_eq!(
        attack(&ida, "light crossbow").range_increment,
        Some(Length::feet(80))
    );
    let whip = attack(&ida, "whip");
    assert_eq!(
        (whip.reach_weapon, whip.reach),
        (false, Some(Length::feet(15)))
    );
}

#[test]
fn with_nothing_in_hand_a_dagger_does_not_fill_a_dead_zone() {
    let ida = hero(
        r#"<melee><weapon name="Unarmed Strike"/><weapon name="Glaive"/><weapon name="Dagger"/></melee>"#,
    );
    assert_eq!(
        ready(&ida),
        [
            ("unarmed strike", false),
            ("glaive", true),
            ("dagger", false)
        ]
    );
}

#[test]
fn a_companion_has_its_own_figures_and_lends_none() {
    let horse = character(
        r#"name="Dobbin" type="Animal Companion""#,
        "Large",
        r#"<armorclass ac="14"/>"#,
    );
    let rider = character(
        r#"name="Ida" role="pc" relationship="enemy""#,
        "Small",
        &format!("<minions>{horse}</minions>"),
    );
    let file = read(export(&rider));
    let figures = file
        .creatures
        .iter()
        .map(|it| (it.size, it.ac_before_size, it.side.as_deref()));
    assert!(figures.eq([
        (Size::Small, None, Some("monsters")),
        (Size::Large, Some(15), Some("monsters"))
    ]));
    assert_says(warning(&file, "no AC"), "Ida");
    assert_says(warning(&file, "no CMB or CMD"), "Dobbin");
}

#[test]
fn the_declared_encoding_is_obeyed() {
    let text = export(&character(r#"name="Zoë""#, "Medium", ""));
    let declared = |encoding: &str| format!(r#"<?xml version="1.0" encoding="{encoding}"?>{text}"#);
    let latin: Vec<u8> = declared("ISO-8859-1")
        .chars()
        .map(|letter| letter as u8)
        .collect();
    for bytes in [latin, declared("UTF-8").into(), declared("utf-16").into()] {
        assert_eq!(names(&read(bytes)), ["Zoë"]);
    }
}

const BLOCK: &str = "Bo\r\nNG Small Humanoid\r\nInit +2\r\nAC 16\r\nSpd 20 ft.";

#[test]
fn an_old_portfolio_is_read_from_its_text_blocks() {
    let (cat, blank) = (
        BLOCK.replace("Bo", "Tib &amp; Co"),
        r#"<minion heroname="Moth"><statblock/></minion>"#,
    );
    let file = read(format!(
        r#"<document signature="Hero Lab Portfolio"><portfolio><hero><statblock><![CDATA[{BLOCK}]]></statblock>
        <container><minion><statblock>{cat}</statblock></minion>{blank}</container></hero></portfolio></document>"#
    ));
    assert_eq!(names(&file), ["Bo", "Tib & Co"]);
    assert_says(warning(&file, "no stat block"), "Moth");
}

#[test]
fn a_tiny_space_that_the_text_cuts_short_is_the_charts() {
    assert_eq!(
        only_creature(&(BLOCK.replace("Small", "Tiny") + "\nSpace 2 ft.; Reach 0 ft.")).space,
        None
    );
}

#[test]
fn a_zipped_portfolio_goes_by_its_index() {
    let listed = |name: &str, format: &str, file: &str, inside: &str| {
        let block = format!(
            r#"<statblocks><statblock format="{format}" folder="blocks" filename="{file}"/></statblocks>"#
        );
        format!(
            r#"<character name="{name}" isally="yes" herolableadindex="1">{block}<minions>{inside}</minions></character>"#
        )
    };
    let index = [
        listed(
            "Zoë",
            "xml",
            "7_Zoë.xml",
            &listed("Owl", "xml", "7_Zoë.xml", ""),
        ),
        listed("Lost", "xml", "8.xml", ""),
        listed("Bo", "text", "2.txt", ""),
    ];
    let owl = format!(
        "<minions>{}</minions>",
        character(r#"name="Owl""#, "Tiny", "")
    );
    let file = read(archive(&[
        (
            "blocks/1.xml".into(),
            export(&character(r#"name="Unlisted""#, "Small", "")),
        ),
        ("blocks/2.txt".into(), BLOCK.into()),
        (
            "blocks/7_Zoë.xml".into(),
            export(&character(r#"name="Zoë""#, "Medium", &owl)),
        ),
        (
            "index.xml".into(),
            format!(
                "<document><characters>{}</characters></document>",
                index.concat()
            ),
        ),
    ]));
    assert_eq!(names(&file), ["Zoë", "Owl", "Bo"]);
    assert_eq!(file.creatures[0].side.as_deref(), Some("party"));
    assert_says(warning(&file, "no stat block"), "Lost");
}

#[test]
fn damage_and_limits_are_named() {
    assert_says(
        &refusal("<document>\n<public>"),
        "line 2 cannot be read: the file is cut short",
    );
    assert_says(&refusal("<document><a></b></document>"), "cannot be read");
    assert_says(&refusal("<document/>"), "neither a portfolio nor an export");
    assert_says(&refusal(export(&"<a>".repeat(200))), "limit of 100 levels");
    let armory = format!("<melee>{}</melee>", "<weapon/>".repeat(1_001));
    assert_says(
        &refusal(export(&character(r#"name="Ida""#, "Medium", &armory))),
        "limit of 1000 listed attacks",
    );
    let mut bytes = archive(&[("index.xml".into(), "<document/>".into())]);
    assert_says(&refusal(bytes.clone()), "unpack it");
    let entry = bytes
        .windows(4)
        .position(|mark| mark == b"PK\x01\x02")
        .unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&4_000_000_000_u32.to_le_bytes());
    assert_says(&refusal(bytes), "once unpacked, is past the limit of 32 MB");
}

#[test]
fn a_special_attack_is_no_weapon() {
    let it = hero(
        r#"<melee><weapon name="Constrict (Snake)" attack="+5" damage="1d4"/>
        <weapon name="Trample (DC 20) (Herd Animal, Ox)" attack="+5" damage="2d6"/>
        <weapon name="Rake x2 (Cat)" attack="+5" damage="1d4"/><weapon name="Club" attack="+5" damage="1d6"/></melee>"#,
    );
    assert_eq!(ready(&it), [("club", true)]);
    assert_eq!(it.traits, [Trait::Trample]);
}

#[test]
fn a_named_weapon_in_both_hands_is_two_handed() {
    let it = hero(
        r#"<melee><weapon name="Old Grudge" equipped="bothhands"/><weapon name="Longsword" equipped="bothhands"/></melee>"#,
    );
    assert_eq!(
        (it.attacks[0].weight, it.attacks[1].weight),
        (Some(armspan::Weight::TwoHanded), None)
    );
}
