//! The tables for planning: where to stand, and who measures up to whom.

use std::fmt::Write;

use armspan::{ApproachAnswer, Gait, Length, Matchup, MatchupsAnswer, Place, Roll, Rules, Wheel};

use super::layout::{BOLD, columns, paragraph, reasons, titles};

const MOST_PLACES: usize = 20;

/// What `move` must be told in order to end there.
fn flags(place: &Place) -> String {
    let flags = [
        Some(format!("--to {}", place.at)),
        (place.gait == Gait::Step).then(|| "--as step".to_owned()),
        place
            .elevation_ft
            .map(|feet| format!("--elevation {}", feet.as_feet())),
        place
            .squeezed_into
            .map(|part| format!("--squeezed-into {part}")),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn places(answer: &ApproachAnswer) -> String {
    if answer.places.is_empty() {
        return String::new();
    }
    let yes = |is: bool| if is { "yes" } else { "no" }.to_owned();
    let row = |place: &Place| {
        let foes: Vec<&str> = place
            .provokes
            .iter()
            .map(|provoked| provoked.by.as_str())
            .collect();
        let notes = [
            Some(place.with.clone()),
            place.grip.map(|grip| format!("{grip} grip")),
            (place.feet_ft != Length::ZERO).then(|| {
                format!(
                    "{} at {}",
                    if place.aloft { "aloft" } else { "standing" },
                    place.feet_ft
                )
            }),
            place.squeezed_into.map(|_| "squeezed".to_owned()),
            (!place.attack_provokes.is_empty())
                .then(|| format!("which provokes {}", place.attack_provokes.join(", "))),
        ];
        vec![
            place.at.to_string(),
            match (place.gait, place.moves) {
                _ if place.cost_ft == Length::ZERO => "stay".to_owned(),
                (Gait::Step, _) => "5-ft step".to_owned(),
                (_, Some(moves @ 2..)) => format!("{}, {moves} moves", place.cost_ft),
                _ => place.cost_ft.to_string(),
            },
            if foes.is_empty() {
                "no one".to_owned()
            } else {
                foes.join(", ")
            },
            yes(place.flanking),
            yes(place.hit_back),
            notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
            flags(place),
        ]
    };
    let mut rows = vec![titles(&[
        "at", "cost", "provokes", "flanks", "hit back", "with",
    ])];
    rows.extend(answer.places.iter().take(MOST_PLACES).map(row));
    // Only a height or a part takes more than the other columns say.
    if answer
        .places
        .iter()
        .take(MOST_PLACES)
        .any(|it| it.elevation_ft.is_some() || it.squeezed_into.is_some())
    {
        rows[0].extend(titles(&["move --safest"]));
    } else {
        rows[1..].iter_mut().for_each(|row| drop(row.pop()));
    }
    match answer.places.len().saturating_sub(MOST_PLACES) {
        0 => columns(&rows),
        more => columns(&rows) + &paragraph(&format!("and {more} more; --json lists them all")),
    }
}

pub fn matchups(answer: &MatchupsAnswer) -> String {
    let sets: Vec<&MatchupsAnswer> = std::iter::once(answer)
        .chain(answer.compare.as_deref())
        .collect();
    let mut rows = vec![titles(&["", ""])];
    for set in &sets {
        let reach = if sets.len() > 1 {
            format!("{}: reach", set.rules)
        } else {
            "reach".to_owned()
        };
        rows[0].extend(titles(&[&reach, "wheels", "with", "hit", "damage"]));
    }
    for (index, pair) in answer.pairs.iter().enumerate() {
        let is_first = index == 0 || answer.pairs[index - 1].attacker != pair.attacker;
        let attacker = if is_first {
            format!("{BOLD}{}{BOLD:#}", pair.attacker)
        } else {
            String::new()
        };
        let names = [attacker, format!("vs {}", pair.target)];
        rows.push(
            names
                .into_iter()
                .chain(sets.iter().flat_map(|set| cells(&set.pairs[index])))
                .collect(),
        );
    }
    let wheels = if sets.iter().any(|set| set.rules == Rules::Wheel) {
        " Wheels are from an adjacent square."
    } else {
        ""
    };
    let key = &format!(
        "Reach is on the grid: the attacker's, then the target's. Damage is the mean per attack.{wheels}"
    );
    let mut text = if answer.pairs.is_empty() {
        String::new()
    } else {
        columns(&filled(rows)) + "\n" + &paragraph(key)
    };
    for set in sets.iter().filter(|set| !set.warnings.is_empty()) {
        let _ = write!(
            text,
            "\n{BOLD}Warnings under `{}`{BOLD:#}\n{}",
            set.rules,
            reasons(&set.warnings)
        );
    }
    for set in sets.iter().filter(|set| !set.gaps.is_empty()) {
        let _ = write!(
            text,
            "\n{BOLD}Figures missing under `{}`{BOLD:#}\n{}",
            set.rules,
            reasons(&set.gaps)
        );
    }
    text
}

fn cells(pair: &Matchup) -> [String; 5] {
    let feet = |reach: Option<Length>| {
        reach.map_or("none".to_owned(), |reach| reach.as_feet().to_string())
    };
    let sign = [" < ", " = ", " > "][(pair.reach_ft.cmp(&pair.target_reach_ft) as i8 + 1) as usize];
    let wheels = pair
        .wheels
        .as_ref()
        .map(|wheels| format!("{} of {}", wheels.len(), Wheel::ALL.len()));
    let hit = pair.odds.as_ref().map(|odds| odds.hit.percent());
    let roll = (pair.roll != Roll::Normal).then(|| pair.roll.to_string());
    let mean = pair
        .odds
        .as_ref()
        .and_then(|odds| odds.mean_damage.as_ref());
    let others = pair
        .reach_with
        .iter()
        .any(|it| Some(it) != pair.with.as_ref());
    let others = others.then(|| format!("(reach: {})", pair.reach_with.join(", ")));
    [
        feet(pair.reach_ft) + sign + &feet(pair.target_reach_ft),
        wheels.unwrap_or_default(),
        [pair.with.clone(), others]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" "),
        [hit, roll]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" "),
        mean.map(ToString::to_string).unwrap_or_default(),
    ]
}

/// The table without the columns that hold only a title, and with a dash for each missing figure.
fn filled(rows: Vec<Vec<String>>) -> Vec<Vec<String>> {
    let used: Vec<bool> = (0..rows[0].len())
        .map(|column| rows[1..].iter().any(|row| !row[column].is_empty()))
        .collect();
    let dashed = |(column, cell): (usize, String)| {
        if column > 1 && cell.is_empty() {
            "-".to_owned()
        } else {
            cell
        }
    };
    let kept = |row: Vec<String>| {
        row.into_iter()
            .enumerate()
            .filter(|&(column, _)| used[column])
            .map(dashed)
            .collect()
    };
    rows.into_iter().map(kept).collect()
}
