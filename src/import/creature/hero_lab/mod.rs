//! Hero Lab Classic: the XML export, the zipped portfolio that holds one for each character, and the older portfolio
//! of plain XML that holds only text.

mod character;
pub(in crate::import) mod portfolio;

use super::convert::Converter;
use super::statblock;
use crate::error::Error;
use crate::import::refusals::wrong_kind;
use crate::import::roster::{LEFT_OUT, Roster};
use crate::import::warnings::quoted;
use crate::import::xml::{Document, Element};

pub(in crate::import) const ROOT: &str = "document";

pub(in crate::import) fn read_xml(document: &Document, roster: &mut Roster) -> Result<(), Error> {
    let root = document.root();
    if root.attribute("signature") == "Hero Lab Portfolio" {
        return read_old_portfolio(document, roster);
    }
    let names_hero_lab = |path| root.attribute_at(path, "name").starts_with("Hero Lab");
    if !names_hero_lab("public/program") && !names_hero_lab("program") {
        return Err(wrong_kind(
            "XML that is neither a portfolio nor an export of Hero Lab",
        ));
    }
    read_export(document, None, "", roster)?;
    Ok(())
}

/// Adds every character and companion of an export, which may be the `part` of a portfolio. Returns their names.
fn read_export(
    export: &Document,
    part: Option<&str>,
    is_ally: &str,
    roster: &mut Roster,
) -> Result<Vec<String>, Error> {
    let converter = Converter::new();
    let mut names = Vec::new();
    for leader in export.root().all("public/character") {
        let leaders_side =
            character::side(leader.attribute("relationship")).or(character::side(is_ally));
        for member in with_minions(leader) {
            let place = match part {
                Some(part) => part.to_owned(),
                None => export.place_of(member),
            };
            let mut entry = character::entry(member, place);
            entry.side = character::side(member.attribute("relationship")).or(leaders_side);
            converter.add(&entry, roster)?;
            names.push(member.attribute("name").to_owned());
        }
    }
    Ok(names)
}

fn with_minions(leader: Element<'_>) -> Vec<Element<'_>> {
    let mut members = vec![leader];
    for minion in leader.all("minions/character") {
        members.extend(with_minions(minion));
    }
    members
}

/// Versions 3 and 4 keep a text stat block in each hero and minion.
fn read_old_portfolio(document: &Document, roster: &mut Roster) -> Result<(), Error> {
    for element in document.root().descendants() {
        let is_character = matches!(element.name(), "hero" | "minion");
        if !is_character || statblock::read(&element.text_at("statblock"), roster)? {
            continue;
        }
        let name = match element.attribute("heroname") {
            "" => element.name(),
            name => name,
        };
        let cause = format!("{}: it has no stat block", quoted(name));
        roster
            .warnings
            .at(LEFT_OUT, &document.place_of(element), &cause);
    }
    Ok(())
}
