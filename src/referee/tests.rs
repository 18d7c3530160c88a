//! What each question does at the limit of work, which these tests bring within easy reach.

use super::*;
use crate::encounter::{Creature, Setup};
use crate::rules::Rules;
use crate::units::Size;

/// `A` has to pass two ranks of foes, and a wall.
fn referee() -> Referee {
    let mut setup =
        Setup::new(Rules::Chart).creature(Creature::new("A", Size::Large, [0, 0]).side("party"));
    setup.map.size = [16, 12];
    setup.map.walls.push(vec![[2, 0].into(), [3, 3].into()]);
    for (index, at) in [
        [5, 1],
        [5, 5],
        [6, 9],
        [10, 2],
        [11, 6],
        [10, 10],
        [7, 5],
        [3, 5],
    ]
    .into_iter()
    .enumerate()
    {
        setup = setup.creature(
            Creature::new(format!("c{index}"), Size::Medium, at).side(["red", "blue"][index % 2]),
        );
    }
    Referee::new(
        setup
            .creature(Creature::new("B", Size::Large, [8, 4]))
            .validate()
            .unwrap(),
    )
}

/// The answer with each of many allowances, from nothing to plenty.
fn starved<T>(referee: &Referee, ask: impl Fn(&Referee) -> T) -> Vec<T> {
    let with = |most_work: i64| {
        ask(&Referee {
            most_work,
            ..referee.clone()
        })
    };
    std::iter::successors(Some(0), |steps| Some(steps * 2 + 1))
        .take(31)
        .map(with)
        .collect()
}

#[test]
fn a_question_past_the_limit_of_work_is_refused_and_never_answered_wrongly() {
    type Question = fn(&Referee) -> Result<String, Error>;
    let referee = referee();
    let questions: [Question; 6] = [
        |referee| {
            referee
                .threat(&ThreatQuestion::new("A"))
                .map(|it| format!("{it:?}"))
        },
        |referee| {
            referee
                .attack(&AttackQuestion::new("A", "c0"))
                .map(|it| format!("{:?}", (it.can_attack, it.cover)))
        },
        |referee| {
            referee
                .movement(&MoveQuestion::to("A", [14, 10]))
                .map(|it| format!("{it:?}"))
        },
        |referee| {
            referee
                .movement(&MoveQuestion::along("A", [[0, 1], [0, 2], [1, 3], [1, 4]]))
                .map(|it| format!("{it:?}"))
        },
        |referee| {
            referee
                .range(&RangeQuestion::new("A"))
                .map(|it| format!("{it:?}"))
        },
        |referee| {
            referee
                .fits(&FitsQuestion::new("A"))
                .map(|it| format!("{it:?}"))
        },
    ];
    for ask in questions {
        let whole = ask(&referee).unwrap();
        let answers = starved(&referee, ask);
        assert!(answers[0].is_err() && answers[30].is_ok());
        for answer in answers {
            match answer {
                Ok(answer) if answer.contains("proven: false") => {}
                Ok(answer) => assert_eq!(answer, whole),
                Err(error) => assert_eq!(error.kind(), crate::FaultKind::TooMuchWork),
            }
        }
    }
}

#[test]
fn a_check_past_the_limit_of_work_says_so_and_lists_nothing_false() {
    let referee = referee();
    let whole = referee.check();
    let answers = starved(&referee, Referee::check);
    assert!(
        answers
            .iter()
            .any(|answer| !answer.complete && !answer.threats.is_empty())
    );
    for answer in answers {
        assert!(
            whole.threats.starts_with(&answer.threats)
                && answer.flanks.iter().all(|it| whole.flanks.contains(it))
        );
        assert!(
            !answer.complete
                || (&answer.threats, &answer.flanks) == (&whole.threats, &whole.flanks)
        );
    }
}

#[test]
fn a_safest_route_past_the_limit_of_work_is_still_a_true_route_and_is_not_called_proven() {
    let referee = referee();
    let question = MoveQuestion {
        safest: true,
        ..MoveQuestion::to("A", [14, 10])
    };
    let best = referee.movement(&question).unwrap();
    let answers: Vec<_> = starved(&referee, |referee| referee.movement(&question))
        .into_iter()
        .flatten()
        .collect();
    assert!(best.proven && answers.iter().any(|answer| !answer.proven));
    for answer in answers {
        let again = referee
            .movement(&MoveQuestion::along("A", answer.path.clone()))
            .unwrap();
        assert_eq!(
            (again.legal, again.cost_ft, &again.provokes),
            (true, answer.cost_ft, &answer.provokes)
        );
        assert!(!answer.proven || answer.path == best.path);
    }
}

#[test]
fn a_stopped_question_ends_and_no_other_does() {
    let referee = referee();
    let stop = Stop::default();
    let stoppable = referee.until(stop.clone());
    let question = RangeQuestion::new("A");
    assert!(stoppable.range(&question).is_ok());
    stop.set();
    assert!(stoppable.range(&question).is_err());
    assert!(!stoppable.check().complete);
    assert!(referee.range(&question).is_ok());
}
