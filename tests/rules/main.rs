//! The rules, statement by statement. Expected values come from the rule texts and the manual, never from the code.

mod board;
mod chart_reach;
mod chart_sizes;
mod contests;
mod damage;
mod grid;
mod house;
mod intent;
mod manual;
mod movement;
mod odds;
mod offers;
mod remedies;
mod scene;
mod sharing;
mod size_change;
mod turns;
mod wheel_levels;
mod wheel_reach;
mod wheel_rolls;
