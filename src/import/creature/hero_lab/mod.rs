//! Hero Lab Classic: the XML export, the zipped portfolio that holds one for each character, and the older portfolio
//! of plain XML that holds only text.

mod character;

use std::collections::HashSet;

use super::convert::Converter;
use super::statblock;
use crate::error::{Error, FaultKind};
use crate::import::archive::Archive;
use crate::import::kind::{decode, wrong_kind};
use crate::import::roster::{LEFT_OUT, Roster};
use crate::import::warnings::quoted;
use crate::import::xml::{self, Element};

pub(in crate::import) const ROOT: &str = "document";
pub(in crate::import) const INDEX: &str = "index.xml";

pub(in crate::import) fn read_xml(root: &Element, roster: &mut Roster) -> Result<(), Error> {
    if root.attribute("signature") == "Hero Lab Portfolio" {
        return read_heroes(root, roster);
    }
    if !["public/program", "program"]
        .iter()
        .any(|path| root.attribute_at(path, "name").starts_with("Hero Lab"))
    {
        return Err(wrong_kind(
            "XML that is neither a portfolio nor an export of Hero Lab",
        ));
    }
    read_export(root, None, "", roster).map(drop)
}

/// Adds every character and companion of an export, which may be the `part` of a portfolio. Returns their names.
fn read_export(
    root: &Element,
    part: Option<&str>,
    is_ally: &str,
    roster: &mut Roster,
) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for leader in root.all("public/character") {
        for member in with_minions(leader) {
            let mut entry = character::entry(member, part.map_or_else(|| member.place(), quoted));
            let words = [
                member.attribute("relationship"),
                leader.attribute("relationship"),
                is_ally,
            ];
            entry.side = words.into_iter().find_map(character::side);
            Converter::new().add(&entry, roster)?;
            names.push(member.attribute("name").to_owned());
        }
    }
    Ok(names)
}

fn with_minions(leader: &Element) -> Vec<&Element> {
    [leader]
        .into_iter()
        .chain(
            leader
                .all("minions/character")
                .into_iter()
                .flat_map(with_minions),
        )
        .collect()
}

/// Versions 3 and 4 keep a text stat block in each hero and minion.
fn read_heroes(element: &Element, roster: &mut Roster) -> Result<(), Error> {
    if matches!(element.name.as_str(), "hero" | "minion")
        && !statblock::read(element.text_at("statblock"), roster)?
    {
        let name = Some(element.attribute("heroname"))
            .filter(|name| !name.is_empty())
            .unwrap_or(&element.name);
        roster.warnings.at(
            LEFT_OUT,
            &element.place(),
            &format!("{}: it has no stat block", quoted(name)),
        );
    }
    element
        .children
        .iter()
        .try_for_each(|child| read_heroes(child, roster))
}

pub(in crate::import) fn read_portfolio(
    archive: &mut Archive,
    encoding: Option<&str>,
    roster: &mut Roster,
) -> Result<(), Error> {
    let index = xml::parse(&decode(&archive.part(INDEX)?, encoding)?)?;
    if index.all("characters").is_empty() {
        return Err(wrong_kind("a zip archive; unpack it first"));
    }
    for leader in index.all("characters/character") {
        // A leader's export may hold the companions that the index lists again.
        let mut read = HashSet::new();
        for member in with_minions(leader) {
            let name = member.attribute("name");
            if read.contains(name) {
                continue;
            }
            match read_member(member, archive, encoding, roster) {
                Ok(names) => read.extend(names.into_iter().skip(1)),
                Err(error) if matches!(error.kind(), FaultKind::Syntax | FaultKind::Invalid) => {
                    let cause = format!("{}: {}", quoted(name), error.faults()[0].message);
                    roster
                        .warnings
                        .at(LEFT_OUT, &format!("{INDEX} {}", member.place()), &cause);
                }
                Err(error) => return Err(error),
            }
        }
    }
    Ok(())
}

/// Adds a character of the index from its export, or else from its text block. Returns the names in the export.
fn read_member(
    member: &Element,
    archive: &mut Archive,
    encoding: Option<&str>,
    roster: &mut Roster,
) -> Result<Vec<String>, Error> {
    let path = |format: &str| {
        let block = member
            .all("statblocks/statblock")
            .into_iter()
            .find(|it| it.attribute("format") == format)?;
        Some(format!(
            "{}/{}",
            block.attribute("folder"),
            block.attribute("filename")
        ))
        .filter(|it| archive.has(it))
    };
    let export = path("xml");
    let text = path("text");
    if let Some(export) = export {
        let root = xml::parse(&decode(&archive.part(&export)?, encoding)?)?;
        let names = read_export(&root, Some(&export), member.attribute("isally"), roster)?;
        if !names.is_empty() {
            return Ok(names);
        }
    }
    if let Some(text) = text
        && statblock::read(
            &decode(&archive.part(&text)?, encoding)?.replace("\r\n", "\n"),
            roster,
        )?
    {
        return Ok(Vec::new());
    }
    Err(Error::of_kind(
        FaultKind::Invalid,
        "the portfolio has no stat block for it",
    ))
}
