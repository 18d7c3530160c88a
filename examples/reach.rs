//! Builds an encounter in code and asks one question: `cargo run --example reach`.

use armspan::{Attack, AttackQuestion, Creature, Referee, Rules, Setup, Size};

fn main() -> Result<(), armspan::Error> {
    let mara =
        Creature::new("Mara", Size::Medium, [3, 5]).attack(Attack::new("glaive").reach_weapon());
    let ogre = Creature::new("Ogre", Size::Large, [5, 5]);
    let referee = Referee::new(
        Setup::new(Rules::Chart)
            .creature(mara)
            .creature(ogre)
            .validate()?,
    );

    let answer = referee.attack(&AttackQuestion::new("Mara", "Ogre"))?;
    println!("{}", answer.verdict);
    for reason in &answer.reasons {
        println!("  {reason} ({}, {})", reason.rule, reason.source);
    }
    Ok(())
}
