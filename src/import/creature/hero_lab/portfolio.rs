//! A zipped portfolio: an index of characters, and an export or a text stat block for each.

use std::collections::HashSet;

use super::{read_export, with_minions};
use crate::error::{Error, FaultKind};
use crate::import::archive::Archive;
use crate::import::creature::statblock;
use crate::import::detect::decode;
use crate::import::limits;
use crate::import::refusals::wrong_kind;
use crate::import::roster::{LEFT_OUT, Roster};
use crate::import::warnings::quoted;
use crate::import::xml::{self, Element};

pub(in crate::import) const INDEX: &str = "index.xml";

struct Portfolio<'a> {
    archive: Archive<'a>,
    encoding: Option<&'a str>,
    parser: xml::Parser,
}

pub(in crate::import) fn read(
    archive: Archive,
    encoding: Option<&str>,
    roster: &mut Roster,
) -> Result<(), Error> {
    let mut portfolio = Portfolio {
        archive,
        encoding,
        parser: xml::Parser::default(),
    };
    let text = portfolio.text_of(INDEX)?;
    let index = portfolio.parser.parse(&text)?;
    if index.root().all("characters").is_empty() {
        return Err(wrong_kind("a zip archive; unpack it first"));
    }
    for leader in index.root().all("characters/character") {
        // A leader's export may hold the companions that the index lists again.
        let mut read = HashSet::new();
        for member in with_minions(leader) {
            let name = member.attribute("name");
            if read.contains(name) {
                continue;
            }
            match portfolio.read_member(member, roster) {
                Ok(names) => read.extend(names.into_iter().skip(1)),
                Err(error) if matches!(error.kind(), FaultKind::Syntax | FaultKind::Invalid) => {
                    let place = format!("{INDEX} {}", index.place_of(member));
                    let cause = format!("{}: {}", quoted(name), error.faults()[0].message);
                    roster.warnings.at(LEFT_OUT, &place, &cause);
                }
                Err(error) => return Err(error),
            }
        }
    }
    Ok(())
}

impl Portfolio<'_> {
    /// Adds a character of the index from its export, or else from its text block. Returns the names in the export.
    fn read_member(&mut self, member: Element, roster: &mut Roster) -> Result<Vec<String>, Error> {
        if let Some(path) = self.path_of(member, "xml") {
            let text = self.text_of(&path)?;
            let export = self.parser.parse(&text)?;
            let names = read_export(
                &export,
                Some(&quoted(&path)),
                member.attribute("isally"),
                roster,
            )?;
            if !names.is_empty() {
                return Ok(names);
            }
        }
        if let Some(path) = self.path_of(member, "text") {
            let text = self.text_of(&path)?.replace("\r\n", "\n");
            if statblock::read(&text, roster)? {
                return Ok(Vec::new());
            }
        }
        Err(Error::of_kind(
            FaultKind::Invalid,
            "the portfolio has no stat block for it",
        ))
    }

    /// Where the character's stat block of this format is, if the archive holds it.
    fn path_of(&self, member: Element, format: &str) -> Option<String> {
        let blocks = member.all("statblocks/statblock");
        let block = blocks.iter().find(|it| it.attribute("format") == format)?;
        let path = format!(
            "{}/{}",
            block.attribute("folder"),
            block.attribute("filename")
        );
        self.archive.has(&path).then_some(path)
    }

    fn text_of(&mut self, path: &str) -> Result<String, Error> {
        let bytes = self.archive.part(path, limits::XML_BYTES)?;
        Ok(decode(&bytes, self.encoding)?.into_owned())
    }
}
