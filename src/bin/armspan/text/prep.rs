//! The tables for planning: where to stand, and who measures up to whom.

use std::cmp::Ordering;

use armspan::{ApproachAnswer, Gait, Length, Matchup, MatchupsAnswer, Place, Reason, Roll, Wheel};

use super::layout::{BOLD, columns, paragraph, reasons, titles};

const MOST_PLACES: usize = 20;

pub fn places(answer: &ApproachAnswer) -> String {
    if answer.places.is_empty() {
        return String::new();
    }
    let (shown, more) = answer.places.split_at(answer.places.len().min(MOST_PLACES));
    // Only a height or a part takes more than the other columns say.
    let needs_flags = shown
        .iter()
        .any(|it| it.elevation_ft.is_some() || it.squeezed_into.is_some());
    let mut heads = vec!["at", "cost", "provokes", "flanks", "hit back", "with"];
    if needs_flags {
        heads.push("move --safest");
    }
    let mut rows = vec![titles(&heads)];
    for place in shown {
        let mut row = vec![
            place.at.to_string(),
            cost(place),
            provoked(place),
            yes_or_no(place.flanking),
            yes_or_no(place.hit_back),
            manner(place),
        ];
        if needs_flags {
            row.push(flags(place));
        }
        rows.push(row);
    }
    let mut text = columns(&rows);
    if !more.is_empty() {
        text += &paragraph(&format!("and {} more; --json lists them all", more.len()));
    }
    text
}

fn yes_or_no(is: bool) -> String {
    if is { "yes" } else { "no" }.to_owned()
}

fn cost(place: &Place) -> String {
    match (place.gait, place.moves, place.action_points) {
        _ if place.cost_ft == Length::ZERO => "stay".to_owned(),
        (Gait::Step, _, Some(points)) => format!("shift, {points} AP"),
        (_, _, Some(points)) => format!("{}, {points} AP", place.cost_ft),
        (Gait::Step, ..) => "5-ft step".to_owned(),
        (_, Some(moves @ 2..), _) => format!("{}, {moves} moves", place.cost_ft),
        _ => place.cost_ft.to_string(),
    }
}

fn provoked(place: &Place) -> String {
    if place.provokes.is_empty() {
        return "no one".to_owned();
    }
    let foes: Vec<&str> = place.provokes.iter().map(|it| it.by.as_str()).collect();
    foes.join(", ")
}

/// The attack that it makes from there, and how.
fn manner(place: &Place) -> String {
    let mut notes = vec![place.with.clone()];
    if let Some(grip) = place.grip {
        notes.push(format!("{grip} grip"));
    }
    if place.feet_ft != Length::ZERO {
        let how = if place.aloft { "aloft" } else { "standing" };
        notes.push(format!("{how} at {}", place.feet_ft));
    }
    if place.squeezed_into.is_some() {
        notes.push("squeezed".to_owned());
    }
    if !place.attack_provokes.is_empty() {
        notes.push(format!(
            "which provokes {}",
            place.attack_provokes.join(", ")
        ));
    }
    notes.join(", ")
}

/// What `move` must be told in order to end there.
fn flags(place: &Place) -> String {
    let mut flags = vec![format!("--to {}", place.at)];
    if place.gait == Gait::Step {
        flags.push("--as step".to_owned());
    }
    if let Some(feet) = place.elevation_ft {
        flags.push(format!("--elevation {}", feet.as_feet()));
    }
    if let Some(part) = place.squeezed_into {
        flags.push(format!("--squeezed-into {part}"));
    }
    flags.join(" ")
}

pub fn matchups(answer: &MatchupsAnswer) -> String {
    let mut sets = vec![answer];
    sets.extend(answer.compare.as_deref());
    let mut text = String::new();
    if !answer.pairs.is_empty() {
        text = columns(&filled(matchup_rows(&sets))) + "\n" + &paragraph(&key(&sets));
    }
    for set in &sets {
        text += &listed(&format!("Warnings under `{}`", set.rules), &set.warnings);
    }
    for set in &sets {
        text += &listed(&format!("Figures missing under `{}`", set.rules), &set.gaps);
    }
    text
}

fn matchup_rows(sets: &[&MatchupsAnswer]) -> Vec<Vec<String>> {
    let mut heads = titles(&["", ""]);
    for set in sets {
        let reach = if sets.len() > 1 {
            format!("{}: reach", set.rules)
        } else {
            "reach".to_owned()
        };
        heads.extend(titles(&[&reach, "wheels", "with", "hit", "damage"]));
    }
    let mut rows = vec![heads];
    let mut last_attacker = "";
    for (index, pair) in sets[0].pairs.iter().enumerate() {
        let mut row = vec![String::new(), format!("vs {}", pair.target)];
        if pair.attacker != last_attacker {
            row[0] = format!("{BOLD}{}{BOLD:#}", pair.attacker);
            last_attacker = &pair.attacker;
        }
        for set in sets {
            row.extend(cells(&set.pairs[index]));
        }
        rows.push(row);
    }
    rows
}

fn key(sets: &[&MatchupsAnswer]) -> String {
    let mut key =
        "Reach is on the grid: the attacker's, then the target's. Damage is the mean per attack."
            .to_owned();
    let mut pairs = sets.iter().flat_map(|set| &set.pairs);
    if pairs.any(|pair| pair.wheels.is_some()) {
        key += " Wheels are from an adjacent square.";
    }
    key
}

fn listed(title: &str, list: &[Reason]) -> String {
    if list.is_empty() {
        return String::new();
    }
    format!("\n{BOLD}{title}{BOLD:#}\n{}", reasons(list))
}

fn feet(reach: Option<Length>) -> String {
    match reach {
        Some(reach) => reach.as_feet().to_string(),
        None => "none".to_owned(),
    }
}

fn cells(pair: &Matchup) -> [String; 5] {
    let sign = match pair.reach_ft.cmp(&pair.target_reach_ft) {
        Ordering::Less => '<',
        Ordering::Equal => '=',
        Ordering::Greater => '>',
    };
    let reach = format!(
        "{} {sign} {}",
        feet(pair.reach_ft),
        feet(pair.target_reach_ft)
    );
    let wheels = match &pair.wheels {
        Some(wheels) => format!("{} of {}", wheels.len(), Wheel::ALL.len()),
        None => String::new(),
    };
    let mut with = Vec::from_iter(pair.with.clone());
    if pair.reach_with.iter().any(|it| !with.contains(it)) {
        with.push(format!("(reach: {})", pair.reach_with.join(", ")));
    }
    let mut hit = Vec::new();
    let mut damage = String::new();
    if let Some(odds) = &pair.odds {
        hit.push(odds.hit.percent());
        if let Some(mean) = &odds.mean_damage {
            damage = mean.to_string();
        }
    }
    if pair.roll != Roll::Normal {
        hit.push(pair.roll.to_string());
    }
    [reach, wheels, with.join(" "), hit.join(" "), damage]
}

/// The table without the columns that hold only a title, and with a dash for each missing figure.
fn filled(mut rows: Vec<Vec<String>>) -> Vec<Vec<String>> {
    const NAME_COLUMNS: usize = 2;
    for column in (NAME_COLUMNS..rows[0].len()).rev() {
        let is_used = rows[1..].iter().any(|row| !row[column].is_empty());
        for row in &mut rows {
            if !is_used {
                row.remove(column);
            } else if row[column].is_empty() {
                row[column].push('-');
            }
        }
    }
    rows
}
