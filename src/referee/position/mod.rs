//! Questions about where creatures stand.

mod check;
mod danger;
mod distance;
mod findings;
mod fits;
mod heights;
mod side_colours;
mod threat;
mod threatened;
mod tokens;
mod zone;

pub use check::CheckAnswer;
pub use danger::{Danger, DangerAnswer, DangerQuestion};
pub use distance::{DistanceAnswer, DistanceQuestion};
pub use findings::Finding;
pub(crate) use findings::Findings;
pub use fits::{Fit, FitsAnswer, FitsQuestion};
pub use threat::{ThreatAnswer, ThreatQuestion};
pub use threatened::{ThreatenedAnswer, ThreatenedQuestion};
pub use tokens::Token;
pub(super) use zone::Zone;
