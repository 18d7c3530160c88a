//! Laws that hold on every board, and each fast routine against a slow and obvious one.

mod agreement;
mod approach;
mod areas;
mod charge;
mod combat;
mod drawing;
mod dungeons;
mod extremes;
mod flight;
mod games;
mod height;
mod invariance;
mod light;
mod maneuvers;
mod mending;
mod movement;
mod offers;
mod oracle;
mod reach;
mod rulings;
mod runner;
mod scenes;
mod threatened;
mod walls;
