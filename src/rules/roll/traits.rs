//! Traits: feats and abilities that change where or whether, with a row for each in `rulesets/board.toml`.

use crate::units::keyword::keywords;

keywords! {
    /// A feat or ability that changes where or whether a creature can act. One that is only a number is an
    /// [`Effect`](crate::Effect).
    #[non_exhaustive]
    pub enum Trait: "a trait" {
        /// It takes attacks of opportunity while flat-footed.
        CombatReflexes = "combat_reflexes",
        /// It shoots into melee at no penalty.
        PreciseShot = "precise_shot",
        /// Its shots also ignore cover and concealment that are less than total.
        ImprovedPreciseShot = "improved_precise_shot",
        /// It flanks any foe that two of its allies threaten.
        GangUp = "gang_up",
        /// Its flanking bonus is greater with an ally that has this too.
        Outflank = "outflank",
        /// It cannot be flanked.
        Unflankable = "unflankable",
        /// It cannot be tripped.
        Untrippable = "untrippable",
        /// It passes through narrower gaps, and through most without squeezing.
        Compression = "compression",
        /// It grapples with an attack, at that attack's reach, without provoking.
        Grab = "grab",
        /// It passes through walls, and most damage passes through it.
        Incorporeal = "incorporeal",
        /// Its bull rush does not provoke.
        ImprovedBullRush = "improved_bull_rush",
        /// Its disarm does not provoke.
        ImprovedDisarm = "improved_disarm",
        /// Its grapple does not provoke.
        ImprovedGrapple = "improved_grapple",
        /// Its overrun does not provoke.
        ImprovedOverrun = "improved_overrun",
        /// Its sunder does not provoke.
        ImprovedSunder = "improved_sunder",
        /// Its trip does not provoke.
        ImprovedTrip = "improved_trip",
        /// Its dirty trick does not provoke.
        ImprovedDirtyTrick = "improved_dirty_trick",
        /// Its drag does not provoke.
        ImprovedDrag = "improved_drag",
        /// Its reposition does not provoke.
        ImprovedReposition = "improved_reposition",
        /// Its steal does not provoke.
        ImprovedSteal = "improved_steal",
        /// Its beat does not provoke.
        ImprovedBeat = "improved_beat",
        /// Its bind does not provoke.
        ImprovedBind = "improved_bind",
        /// Its block does not provoke.
        ImprovedBlock = "improved_block",
        /// Its drive does not provoke.
        ImprovedDrive = "improved_drive",
        /// Its shove does not provoke.
        ImprovedShove = "improved_shove",
    }
}
