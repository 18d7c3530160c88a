//! What each part of a search takes from a question's budget, in steps of work.

/// Finding the ways to be in one square at one height.
pub const NODES_OF_A_SQUARE: usize = 20;
/// Ruling on a step that changes height or goes near a foe.
pub const AWKWARD_STEP: usize = 8;
/// Pricing one way to take a step of a given path.
pub const STEP_OF_A_PATH: usize = 16;
/// Looking at where one step in the air leads.
pub const FLIGHT: usize = 2;
/// Pricing one step of a search.
pub const STEP: usize = 4;
/// Asking whether one foe has an opening, before any line is traced.
pub const OPENING: usize = 12;
/// Looking one node or foe up in a list.
pub const LOOKUP: usize = 4;
/// Setting up the search for one set of foes that may be provoked.
pub const SEARCH_OF_A_SET: usize = 5_000;
/// Testing one square of a charge's lane against one thing.
pub const SQUARE_OF_A_LANE: usize = 8;
