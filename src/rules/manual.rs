//! Each rule's source and explanation. The words come from the manual, so they stand in one place.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use super::{Rule, Source};

const MANUAL: &str = include_str!("../../docs/rules.md");

/// Who wrote a rule down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Text {
    Both,
    Chart,
    Wheel,
    Neither(Source),
}

impl Rule {
    pub(super) const fn text(self) -> Text {
        match self {
            Self::Space | Self::SizeChange => Text::Both,
            Self::SizeChart
            | Self::SizeExempt
            | Self::NaturalReach
            | Self::ZeroReach
            | Self::OwnSquare
            | Self::ReachWeapon
            | Self::TinyReach
            | Self::Crowding
            | Self::Swarm
            | Self::PassThrough => Text::Chart,
            Self::BaseReach
            | Self::WeaponReach
            | Self::SquaresReached
            | Self::LevelPenalty
            | Self::SizeAdvantage
            | Self::ManeuverAdvantage
            | Self::DamageScale
            | Self::Behemoth => Text::Wheel,
            Self::Levels => Text::Neither(Source::Reconstructed),
            Self::SecondDiagonal
            | Self::Height
            | Self::ClosingIn
            | Self::Effects
            | Self::ForcedMove
            | Self::Climbing
            | Self::Headroom => Text::Neither(Source::Ruling),
            Self::Distance
            | Self::ReachBonus
            | Self::Conditions
            | Self::Flanking
            | Self::Cover
            | Self::Movement
            | Self::Squeezing
            | Self::Occupied
            | Self::Opportunity
            | Self::Odds
            | Self::Ranged
            | Self::HigherGround
            | Self::Traits
            | Self::Damage
            | Self::Maneuvers
            | Self::Charge
            | Self::Tumbling
            | Self::Mounts
            | Self::LowObstacles
            | Self::Flight
            | Self::Areas
            | Self::Jumping
            | Self::Incorporeal => Text::Neither(Source::Pathfinder),
        }
    }

    /// The source of the rule as a whole. A single clause may have another.
    pub const fn source(self) -> Source {
        match self.text() {
            Text::Neither(source) => source,
            _ => Source::Written,
        }
    }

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

    /// Links keep only their text, since they lead to pages of the manual that a host does not have.
    pub(crate) fn explanation_html(self) -> String {
        let markdown = self.explanation();
        let mut rendered = String::new();
        let is_link = |event: &Event| {
            matches!(
                event,
                Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link)
            )
        };
        let events =
            Parser::new_ext(&markdown, Options::ENABLE_TABLES).filter(|event| !is_link(event));
        html::push_html(&mut rendered, events);
        rendered
    }
}
