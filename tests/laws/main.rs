//! Laws that hold on every board, and each fast routine against a slow and obvious one.

mod approach;
mod combat;
mod extremes;
mod invariance;
mod movement;
mod oracle;
mod reach;
mod rulings;
mod runner;
mod scenes;
mod walls;
