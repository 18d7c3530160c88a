//! Each rule's explanation. The words come from the manual, so they stand in one place.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use super::{Rule, RuleSet};

const MANUAL: &str = include_str!("../../docs/rules.md");

impl Rule {
    /// The rule's section of the manual, as Markdown.
    pub fn explanation(self) -> String {
        let heading = format!("### `{self}`");
        let section = MANUAL
            .lines()
            .skip_while(|line| !line.starts_with(&heading))
            .skip(1);
        section
            .take_while(|line| !line.starts_with('#'))
            .collect::<Vec<_>>()
            .join("\n")
            .trim()
            .to_owned()
    }
}

impl RuleSet {
    /// The rule's section, without what it says of other games. Such a paragraph opens with its game's name in bold.
    pub fn explanation(&self, rule: Rule) -> String {
        let own = format!("**{}", self.game_name);
        let whole = rule.explanation();
        let mut paragraphs: Vec<&str> = whole.split("\n\n").collect();
        paragraphs.retain(|it| !it.starts_with("**") || it.starts_with(&own));
        paragraphs.join("\n\n")
    }
}

/// Links keep only their text, since they lead to pages of the manual that a host does not have.
pub(crate) fn as_html(markdown: &str) -> String {
    let is_link = |event: &Event| {
        matches!(
            event,
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link)
        )
    };
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter(|event| !is_link(event));
    let mut rendered = String::new();
    html::push_html(&mut rendered, events);
    rendered
}
