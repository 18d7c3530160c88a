//! The commands that put one question to a table and print its answer.

use std::path::PathBuf;
use std::process::ExitCode;

use armspan::{
    ApproachQuestion, AttackQuestion, Change, ChargeQuestion, DistanceQuestion, FitsQuestion,
    ManeuverQuestion, MatchupsQuestion, MoveQuestion, RangeQuestion, Request, Response, Rules,
    RulesQuestion, SetQuestion, SightQuestion, SizeQuestion, ThreatQuestion, ThreatenedQuestion,
    TurnQuestion,
};

use crate::args::{Common, Question};
use crate::failure::{Failure, Outcome};
use crate::{files, play, text};

pub fn run(question: Question, common: &Common) -> Outcome<ExitCode> {
    let compared = if let Question::Matchups { compare, .. } = &question {
        compare.clone()
    } else {
        None
    };
    let mut overrides = common.overrides;
    match compared.as_deref() {
        Some(&[first, _]) => overrides.rules = Some(first),
        Some([_, _, _, ..]) => return Err(Failure::new("--compare takes two rule sets at most")),
        _ => {}
    }
    let (file, mut request) = request(question);
    if let Some(file) = file.as_deref().filter(|_| request.is_change()) {
        return play::run(file, request, common).map(|()| ExitCode::SUCCESS);
    }
    let mut table = files::table(file.as_deref(), overrides)?;
    if let (Request::Matchups(asked), Some(compared)) = (&mut request, compared) {
        let other_text = if table.referee().encounter().rules() == Rules::Wheel {
            Rules::Chart
        } else {
            Rules::Wheel
        };
        asked.compare = Some(compared.last().copied().unwrap_or(other_text));
    }
    let response = table.ask(request.clone())?;
    if common.json {
        text::print_json(&response)?;
    } else {
        let grid = if let Request::Threat(question) = &request {
            Some(table.referee().threat_grid(question)?)
        } else {
            None
        };
        text::print_answer(&response, grid.as_deref())?;
    }
    let has_problems = matches!(response, Response::Check(check) if !check.problems.is_empty());
    Ok(ExitCode::from(u8::from(has_problems)))
}

fn request(question: Question) -> (Option<PathBuf>, Request) {
    let change = Change::default();
    match question {
        Question::Attack {
            file,
            attacker,
            target,
            with,
            wheel,
            damage,
            ignore_dr,
            aid,
            object,
            cover,
        } => {
            let mut asked = AttackQuestion::new(attacker, target);
            asked.with = with;
            asked.wheel = wheel;
            asked.damage = damage;
            asked.ignore_dr = ignore_dr;
            asked.aid = aid;
            asked.object = object;
            asked.cover = cover;
            (Some(file), Request::Attack(asked))
        }
        Question::Threat {
            file,
            name,
            with,
            against,
        } => {
            let mut asked = ThreatQuestion::new(name);
            asked.with = with;
            asked.against = against;
            (Some(file), Request::Threat(asked))
        }
        Question::Maneuver {
            file,
            attacker,
            defender,
            name,
            with,
        } => {
            let mut asked = ManeuverQuestion::new(attacker, defender, name);
            asked.with = with;
            (Some(file), Request::Maneuver(asked))
        }
        Question::Charge {
            file,
            attacker,
            target,
            with,
            wheel,
            save,
        } => {
            let mut asked = ChargeQuestion::new(attacker, target);
            asked.wheel = wheel;
            asked.with = with;
            let request = if save {
                Request::GoCharge {
                    question: asked,
                    change,
                }
            } else {
                Request::Charge(asked)
            };
            (Some(file), request)
        }
        Question::Turn { file, name } => {
            let question = TurnQuestion::new(name);
            (Some(file), Request::Turn { question, change })
        }
        Question::Set {
            file,
            name,
            add,
            remove,
            spend,
        } => {
            let mut question = SetQuestion::new(name);
            question.add = add;
            question.remove = remove;
            question.spend = spend;
            (Some(file), Request::Set { question, change })
        }
        Question::Threatened { file, name } => (
            Some(file),
            Request::Threatened(ThreatenedQuestion::new(name)),
        ),
        Question::Move {
            file,
            name,
            path,
            to,
            safest,
            within,
            gait,
            with,
            strikes,
            elevation,
            squeezed_into,
            save,
        } => {
            let mut asked = MoveQuestion::to(name, to.unwrap_or_default());
            if let Some(path) = path {
                crate::waypoint::set_path(&mut asked, &path);
            }
            asked.strikes = strikes;
            asked.to = to;
            asked.safest = safest;
            asked.within = within;
            asked.gait = gait;
            asked.with = with;
            asked.elevation = elevation;
            asked.squeezed_into = squeezed_into;
            let request = if save {
                Request::Go {
                    question: asked,
                    change,
                }
            } else {
                Request::Move(asked)
            };
            (Some(file), request)
        }
        Question::Approach {
            file,
            attacker,
            target,
            with,
            wheel,
            within,
        } => {
            let mut asked = ApproachQuestion::new(attacker, target);
            asked.with = with;
            asked.wheel = wheel;
            asked.within = within;
            (Some(file), Request::Approach(asked))
        }
        Question::Area {
            file,
            shape,
            feet,
            aim,
        } => (Some(file), Request::Area(aim.question(shape, feet))),
        Question::Matchups { file, only, .. } => {
            let mut asked = MatchupsQuestion::default();
            asked.only = only;
            (Some(file), Request::Matchups(asked))
        }
        Question::Range {
            file,
            name,
            within,
            gait,
            elevation,
            with,
        } => {
            let mut asked = RangeQuestion::new(name);
            asked.within = within;
            asked.gait = gait;
            asked.elevation = elevation;
            asked.with = with;
            (Some(file), Request::Range(asked))
        }
        Question::Fits { file, name, size } => {
            let mut asked = FitsQuestion::new(name);
            asked.size = size;
            (Some(file), Request::Fits(asked))
        }
        Question::Distance { file, from, to } => (
            Some(file),
            Request::Distance(DistanceQuestion::new(from, to)),
        ),
        Question::Sight {
            file,
            viewer,
            target,
        } => (
            Some(file),
            Request::Sight(SightQuestion::new(viewer, target)),
        ),
        Question::Check { file } => (Some(file), Request::Check),
        Question::Size { size, shape, file } => {
            let mut asked = SizeQuestion::default();
            asked.size = size;
            asked.shape = shape;
            (file, Request::Size(asked))
        }
        Question::Rules { about, file } => {
            let mut asked = RulesQuestion::default();
            asked.about = about;
            (file, Request::Rules(asked))
        }
    }
}
