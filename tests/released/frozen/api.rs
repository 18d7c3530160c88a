// Written by scripts/freeze at a release. Do not edit.

use armspan::*;

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<ApproachAnswer>();
    fn fields(it: ApproachAnswer) {
        let _: String = it.verdict;
        let _: Vec<Place> = it.places;
        let _: bool = it.proven;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<ApproachQuestion>();
    fn fields(it: ApproachQuestion) {
        let _: String = it.attacker;
        let _: String = it.target;
        let _: Option<String> = it.with;
        let _: Option<Wheel> = it.wheel;
        let _: Option<Length> = it.within;
    }
    fn new(attacker: impl Into<String>, target: impl Into<String>) -> ApproachQuestion { ApproachQuestion::new(attacker, target) }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Attack>();
    fn fields(it: Attack) {
        let _: String = it.name;
        let _: Option<Length> = it.reach;
        let _: bool = it.reach_weapon;
        let _: Grip = it.grip;
        let _: Length = it.length;
        let _: bool = it.length_estimated;
        let _: Option<Wheel> = it.origin;
        let _: bool = it.ranged;
        let _: bool = it.threatens;
        let _: bool = it.ready;
        let _: Option<i32> = it.bonus_before_size;
        let _: Option<Damage> = it.damage;
    }
    fn new(name: impl Into<String>) -> Attack { Attack::new(name) }
    fn reach_weapon(it: Attack) -> Attack { Attack::reach_weapon(it) }
    fn length(it: Attack, length: Length) -> Attack { Attack::length(it, length) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<AttackAnswer>();
    fn fields(it: AttackAnswer) {
        let _: String = it.verdict;
        let _: bool = it.can_attack;
        let _: String = it.with;
        let _: Length = it.distance_ft;
        let _: Option<Length> = it.reach_ft;
        let _: i32 = it.size_attack;
        let _: i32 = it.size_ac;
        let _: bool = it.flanking;
        let _: Option<Flank> = it.flank;
        let _: Cover = it.cover;
        let _: Roll = it.roll;
        let _: bool = it.behemoth;
        let _: Option<std::collections::BTreeMap<Wheel, WheelReach>> = it.wheels;
        let _: Option<DamageDealt> = it.damage;
        let _: Option<Odds> = it.odds;
        let _: Vec<Remedy> = it.remedies;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<AttackQuestion>();
    fn fields(it: AttackQuestion) {
        let _: String = it.attacker;
        let _: Target = it.target;
        let _: Option<String> = it.with;
        let _: Option<Wheel> = it.wheel;
        let _: Option<Damage> = it.damage;
        let _: bool = it.ignore_dr;
        let _: bool = it.aid;
        let _: bool = it.object;
    }
    fn new(attacker: impl Into<String>, target: impl Into<Target>) -> AttackQuestion { AttackQuestion::new(attacker, target) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<Board>();
    fn fields(it: Board) {
        let _: u32 = it.revision;
        let _: Encounter = it.encounter;
        let _: Vec<Token> = it.tokens;
        let _: Vec<Finding> = it.problems;
        let _: Vec<Finding> = it.advice;
        let _: bool = it.can_undo;
        let _: bool = it.can_redo;
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Catalog>();
    fn fields(it: Catalog) {
        let _: Vec<Rules> = it.rule_sets;
        let _: Vec<Size> = it.sizes;
        let _: Vec<Shape> = it.shapes;
        let _: Vec<Wheel> = it.wheels;
        let _: Vec<Condition> = it.conditions;
        let _: Vec<String> = it.maneuvers;
        let _: Vec<Effect> = it.effects;
        let _: Vec<Attack> = it.weapons;
        let _: Vec<Creature> = it.creatures;
        let _: Vec<Example> = it.examples;
        let _: usize = it.encounter_bytes;
        let _: usize = it.import_bytes;
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Change>();
    fn fields(it: Change) {
        let _: Option<String> = it.by;
        let _: Option<u32> = it.revision;
    }
    fn by(client: impl Into<String>) -> Change { Change::by(client) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<CheckAnswer>();
    fn fields(it: CheckAnswer) {
        let _: String = it.verdict;
        let _: Vec<Finding> = it.problems;
        let _: Vec<Finding> = it.advice;
        let _: Vec<[String; 2]> = it.threats;
        let _: Vec<[String; 2]> = it.flanks;
        let _: bool = it.complete;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Condition>();
    fn variants(it: Condition) {
        match it {
            Condition::Prone => {}
            Condition::FlatFooted => {}
            Condition::Helpless => {}
            _ => {}
        }
    }
    assert!(Condition::Prone as isize == 0);
    assert!(Condition::FlatFooted as isize == 1);
    assert!(Condition::Helpless as isize == 2);
    const _: &'static [Condition] = Condition::ALL;
    const fn word(it: Condition) -> &'static str { Condition::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Cover>();
    fn variants(it: Cover) {
        match it {
            Cover::None => {}
            Cover::Cover => {}
            Cover::Total => {}
            _ => {}
        }
    }
    assert!(Cover::None as isize == 0);
    assert!(Cover::Cover as isize == 1);
    assert!(Cover::Total as isize == 2);
    const _: &'static [Cover] = Cover::ALL;
    const fn word(it: Cover) -> &'static str { Cover::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Creature>();
    fn fields(it: Creature) {
        let _: String = it.name;
        let _: Option<String> = it.side;
        let _: Size = it.size;
        let _: Option<Shape> = it.shape;
        let _: bool = it.shape_estimated;
        let _: Square = it.at;
        let _: Option<Square> = it.squeezed_into;
        let _: Length = it.elevation;
        let _: Option<Length> = it.space;
        let _: Option<Length> = it.reach;
        let _: Option<Length> = it.height;
        let _: Option<Length> = it.base_reach;
        let _: Length = it.speed;
        let _: bool = it.flies;
        let _: bool = it.swarm;
        let _: u32 = it.count;
        let _: Option<i32> = it.ac_before_size;
        let _: Option<i32> = it.maneuver_before_size;
        let _: Option<DamageReduction> = it.dr;
        let _: Vec<Condition> = it.conditions;
        let _: Vec<Attack> = it.attacks;
        let _: Vec<Effect> = it.effects;
    }
    fn new(name: impl Into<String>, size: Size, at: impl Into<Square>) -> Creature { Creature::new(name, size, at) }
    fn side(it: Creature, side: impl Into<String>) -> Creature { Creature::side(it, side) }
    fn attack(it: Creature, attack: Attack) -> Creature { Creature::attack(it, attack) }
    fn effect(it: Creature, effect: Effect) -> Creature { Creature::effect(it, effect) }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Damage>();
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<DamageDealt>();
    fn fields(it: DamageDealt) {
        let _: u64 = it.dealt;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + From<u16> + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<DamageReduction>();
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Danger>();
    fn fields(it: Danger) {
        let _: Square = it.at;
        let _: u32 = it.foes;
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<DangerAnswer>();
    fn fields(it: DangerAnswer) {
        let _: String = it.verdict;
        let _: Vec<Danger> = it.squares;
        let _: bool = it.complete;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<DangerQuestion>();
    fn fields(it: DangerQuestion) {
        let _: String = it.name;
    }
    fn new(name: impl Into<String>) -> DangerQuestion { DangerQuestion::new(name) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Door>();
    fn fields(it: Door) {
        let _: Point = it.from;
        let _: Point = it.to;
        let _: bool = it.open;
    }
    fn new(from: impl Into<Point>, to: impl Into<Point>) -> Door { Door::new(from, to) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<DrawAnswer>();
    fn fields(it: DrawAnswer) {
        let _: String = it.verdict;
        let _: String = it.svg;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<DrawQuestion>();
    fn fields(it: DrawQuestion) {
        let _: Vec<String> = it.threat;
        let _: Option<String> = it.against;
        let _: Option<[String; 2]> = it.side;
        let _: Option<String> = it.card;
        let _: Option<String> = it.with;
        let _: Option<String> = it.image;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Edit>();
    fn variants(it: Edit) {
        match it {
            Edit::Move { name, to, squeezed_into } => { let _: String = name; let _: Square = to; let _: Option<Square> = squeezed_into; }
            Edit::Add { creature } => { let _: Box<Creature> = creature; }
            Edit::Update { name, creature } => { let _: String = name; let _: Box<Creature> = creature; }
            Edit::Remove { name } => { let _: String = name; }
            Edit::Rules { rules } => { let _: Rules = rules; }
            Edit::House { key, value } => { let _: String = key; let _: Option<HouseValue> = value; }
            Edit::Resize { size } => { let _: [i32; 2] = size; }
            Edit::Wall { points } => { let _: Vec<Point> = points; }
            Edit::Window { points } => { let _: Vec<Point> = points; }
            Edit::Door { door } => { let _: Door = door; }
            Edit::Difficult { squares } => { let _: Vec<Square> = squares; }
            Edit::Solid { squares } => { let _: Vec<Square> = squares; }
            Edit::Floor { floor } => { let _: Floor = floor; }
            Edit::Erase { stroke, squares } => { let _: Vec<Point> = stroke; let _: Vec<Square> = squares; }
            _ => {}
        }
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Effect>();
    fn fields(it: Effect) {
        let _: String = it.name;
        let _: Length = it.reach;
        let _: i32 = it.grow;
        let _: Option<Size> = it.size;
        let _: Option<Shape> = it.shape;
    }
    fn new(name: impl Into<String>) -> Effect { Effect::new(name) }
    fn reach(it: Effect, reach: Length) -> Effect { Effect::reach(it, reach) }
    fn grow(it: Effect, grow: i32) -> Effect { Effect::grow(it, grow) }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Encounter>();
    fn edited<'a>(it: &'a Encounter, edit: Edit) -> Result<Encounter, Error> { Encounter::edited(it, edit) }
    fn from_toml(text: &str) -> Result<Encounter, Error> { Encounter::from_toml(text) }
    fn to_toml<'a>(it: &'a Encounter) -> String { Encounter::to_toml(it) }
    fn schema() -> serde_json::Value { Encounter::schema() }
    const _: usize = Encounter::FILE_BYTES;
    fn rules<'a>(it: &'a Encounter) -> Rules { Encounter::rules(it) }
    fn map<'a>(it: &'a Encounter) -> &'a Map { Encounter::map(it) }
    fn creatures<'a>(it: &'a Encounter) -> impl ExactSizeIterator<Item = &'a Creature> { Encounter::creatures(it) }
    fn creature<'a>(it: &'a Encounter, name: &str) -> Result<&'a Creature, Error> { Encounter::creature(it, name) }
    fn warnings<'a>(it: &'a Encounter) -> Vec<String> { Encounter::warnings(it) }
    fn to_setup<'a>(it: &'a Encounter) -> Setup { Encounter::to_setup(it) }
    fn merge<'a>(it: &'a Encounter, files: Vec<Imported>, picture_stem: &str) -> Result<Merged, Error> { Encounter::merge(it, files, picture_stem) }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::error::Error + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Error>();
    fn faults<'a>(it: &'a Error) -> &'a [Fault] { Error::faults(it) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Example>();
    fn fields(it: Example) {
        let _: String = it.title;
        let _: String = it.text;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Fault>();
    fn fields(it: Fault) {
        let _: String = it.message;
        let _: Option<String> = it.key;
        let _: Option<usize> = it.line;
        let _: Option<String> = it.excerpt;
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<Finding>();
    fn fields(it: Finding) {
        let _: Reason = it.reason;
        let _: Vec<String> = it.creatures;
    }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Fit>();
    fn fields(it: Fit) {
        let _: Square = it.at;
        let _: Length = it.shift_ft;
        let _: Option<Square> = it.squeezed_into;
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<FitsAnswer>();
    fn fields(it: FitsAnswer) {
        let _: String = it.verdict;
        let _: i32 = it.width;
        let _: Vec<Fit> = it.places;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<FitsQuestion>();
    fn fields(it: FitsQuestion) {
        let _: String = it.name;
        let _: Option<Size> = it.size;
    }
    fn new(name: impl Into<String>) -> FitsQuestion { FitsQuestion::new(name) }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Flank>();
    fn fields(it: Flank) {
        let _: String = it.ally;
        let _: [Square; 2] = it.line;
    }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Floor>();
    fn fields(it: Floor) {
        let _: Square = it.at;
        let _: [i32; 2] = it.size;
        let _: Length = it.height;
    }
    fn new(at: impl Into<Square>, size: [i32; 2], height: Length) -> Floor { Floor::new(at, size, height) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Gait>();
    fn variants(it: Gait) {
        match it {
            Gait::Walk => {}
            Gait::Step => {}
            Gait::Withdraw => {}
            Gait::Forced => {}
            _ => {}
        }
    }
    assert!(Gait::Walk as isize == 0);
    assert!(Gait::Step as isize == 1);
    assert!(Gait::Withdraw as isize == 2);
    assert!(Gait::Forced as isize == 3);
    const _: &'static [Gait] = Gait::ALL;
    const fn word(it: Gait) -> &'static str { Gait::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Grip>();
    fn variants(it: Grip) {
        match it {
            Grip::Long => {}
            Grip::Short => {}
            _ => {}
        }
    }
    assert!(Grip::Long as isize == 0);
    assert!(Grip::Short as isize == 1);
    const _: &'static [Grip] = Grip::ALL;
    const fn word(it: Grip) -> &'static str { Grip::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<HouseValue>();
    fn variants(it: HouseValue) {
        match it {
            HouseValue::Switch(_0) => { let _: bool = _0; }
            HouseValue::Number(_0) => { let _: i32 = _0; }
            HouseValue::Text(_0) => { let _: String = _0; }
            HouseValue::Length(_0) => { let _: Length = _0; }
            HouseValue::Words(_0) => { let _: Vec<String> = _0; }
            _ => {}
        }
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<ImportAnswer>();
    fn fields(it: ImportAnswer) {
        let _: String = it.verdict;
        let _: Vec<Creature> = it.creatures;
        let _: bool = it.map;
        let _: Vec<ImportWarning> = it.warnings;
        let _: Option<Board> = it.board;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<ImportOptions>();
    fn fields(it: ImportOptions) {
        let _: Option<String> = it.encoding;
        let _: Vec<String> = it.only;
        let _: Option<String> = it.side;
        let _: bool = it.windows;
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<ImportRequest>();
    fn fields(it: ImportRequest) {
        let _: String = it.text;
        let _: ImportOptions = it.options;
        let _: bool = it.preview;
        let _: Change = it.change;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<ImportWarning>();
    fn fields(it: ImportWarning) {
        let _: String = it.text;
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Imported>();
    fn fields(it: Imported) {
        let _: Vec<Creature> = it.creatures;
        let _: Option<Map> = it.map;
        let _: Option<Picture> = it.picture;
        let _: Vec<ImportWarning> = it.warnings;
        let _: Option<String> = it.source;
    }
    const _: usize = Imported::FILE_BYTES;
    fn read(bytes: Vec<u8>, options: &ImportOptions) -> Result<Imported, Error> { Imported::read(bytes, options) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::ops::Add<Output = Length> + std::ops::Mul<i32, Output = Length> + std::ops::Sub<Output = Length> + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Length>();
    const _: Length = Length::ZERO;
    const fn feet(feet: i32) -> Length { Length::feet(feet) }
    const fn inches(inches: i32) -> Length { Length::inches(inches) }
    fn parse_height(text: &str) -> Result<Length, Error> { Length::parse_height(text) }
    fn as_feet(it: Length) -> f64 { Length::as_feet(it) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<ManeuverAnswer>();
    fn fields(it: ManeuverAnswer) {
        let _: String = it.verdict;
        let _: ManeuverRoll = it.attacker;
        let _: ManeuverRoll = it.defender;
        let _: bool = it.in_reach;
        let _: bool = it.behemoth;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<ManeuverQuestion>();
    fn fields(it: ManeuverQuestion) {
        let _: String = it.attacker;
        let _: String = it.defender;
        let _: String = it.maneuver;
    }
    fn new(attacker: impl Into<String>, defender: impl Into<String>, maneuver: impl Into<String>) -> ManeuverQuestion { ManeuverQuestion::new(attacker, defender, maneuver) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<ManeuverRoll>();
    fn fields(it: ManeuverRoll) {
        let _: i32 = it.size_modifier;
        let _: Roll = it.roll;
        let _: Option<i32> = it.bonus;
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Map>();
    fn fields(it: Map) {
        let _: [i32; 2] = it.size;
        let _: Option<String> = it.image;
        let _: Option<Point> = it.image_size;
        let _: Vec<Square> = it.solid;
        let _: Vec<Square> = it.difficult;
        let _: Vec<Vec<Point>> = it.walls;
        let _: Vec<Vec<Point>> = it.windows;
        let _: Vec<Door> = it.doors;
        let _: Vec<Floor> = it.floors;
    }
    fn new(width: i32, height: i32) -> Map { Map::new(width, height) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<Matchup>();
    fn fields(it: Matchup) {
        let _: String = it.attacker;
        let _: String = it.target;
        let _: Option<Length> = it.reach_ft;
        let _: Option<Length> = it.target_reach_ft;
        let _: bool = it.outreaches;
        let _: Option<Vec<Wheel>> = it.wheels;
        let _: Option<String> = it.with;
        let _: Roll = it.roll;
        let _: Option<Odds> = it.odds;
        let _: Vec<Reason> = it.warnings;
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<MatchupsAnswer>();
    fn fields(it: MatchupsAnswer) {
        let _: String = it.verdict;
        let _: Rules = it.rules;
        let _: Vec<Matchup> = it.pairs;
        let _: Vec<Reason> = it.warnings;
        let _: Option<Box<MatchupsAnswer>> = it.compare;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<MatchupsQuestion>();
    fn fields(it: MatchupsQuestion) {
        let _: Option<String> = it.only;
        let _: Option<Rules> = it.compare;
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + std::fmt::Debug>() {}
    implements::<Merged>();
    fn fields(it: Merged) {
        let _: Encounter = it.encounter;
        let _: Vec<String> = it.added;
        let _: Option<Picture> = it.picture;
        let _: Vec<ImportWarning> = it.warnings;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<MoveAnswer>();
    fn fields(it: MoveAnswer) {
        let _: String = it.verdict;
        let _: bool = it.legal;
        let _: Option<Length> = it.cost_ft;
        let _: Option<i32> = it.moves;
        let _: bool = it.squeezes;
        let _: Option<Square> = it.squeezed_into;
        let _: Vec<Square> = it.path;
        let _: Option<usize> = it.fails_at;
        let _: Vec<Provocation> = it.provokes;
        let _: bool = it.proven;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<MoveQuestion>();
    fn fields(it: MoveQuestion) {
        let _: String = it.name;
        let _: Option<Vec<Square>> = it.path;
        let _: Option<Square> = it.to;
        let _: bool = it.safest;
        let _: Option<Length> = it.within;
        let _: Gait = it.gait;
    }
    fn to(name: impl Into<String>, to: impl Into<Square>) -> MoveQuestion { MoveQuestion::to(name, to) }
    fn along(name: impl Into<String>, path: impl IntoIterator<Item = impl Into<Square>>) -> MoveQuestion { MoveQuestion::along(name, path) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Odds>();
    fn fields(it: Odds) {
        let _: i32 = it.bonus;
        let _: i32 = it.ac;
        let _: i32 = it.needs;
        let _: Ratio = it.hit;
        let _: Option<Ratio> = it.mean_damage;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Picture>();
    fn fields(it: Picture) {
        let _: Vec<u8> = it.bytes;
        let _: &'static str = it.extension;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Place>();
    fn fields(it: Place) {
        let _: Square = it.at;
        let _: Option<Square> = it.squeezed_into;
        let _: Length = it.feet_ft;
        let _: Length = it.cost_ft;
        let _: Length = it.cheapest_ft;
        let _: Gait = it.gait;
        let _: Vec<Provocation> = it.provokes;
        let _: bool = it.flanking;
        let _: bool = it.hit_back;
        let _: String = it.with;
        let _: Option<Grip> = it.grip;
    }
};

const _: () = {
    const fn implements<T: Clone + Copy + Default + Eq + From<[i32; 2]> + Ord + PartialEq + PartialOrd + Send + Sync + TryFrom<[f64; 2], Error = Error> + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Point>();
    fn new(x: f64, y: f64) -> Result<Point, Error> { Point::new(x, y) }
    fn coordinates(it: Point) -> [f64; 2] { Point::coordinates(it) }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Provocation>();
    fn fields(it: Provocation) {
        let _: String = it.by;
        let _: Square = it.at;
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<RangeAnswer>();
    fn fields(it: RangeAnswer) {
        let _: String = it.verdict;
        let _: Vec<Reachable> = it.places;
        let _: bool = it.proven;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<RangeQuestion>();
    fn fields(it: RangeQuestion) {
        let _: String = it.name;
        let _: Option<Length> = it.within;
        let _: Gait = it.gait;
    }
    fn new(name: impl Into<String>) -> RangeQuestion { RangeQuestion::new(name) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Ratio>();
    fn as_f64<'a>(it: &'a Ratio) -> f64 { Ratio::as_f64(it) }
    fn percent<'a>(it: &'a Ratio) -> String { Ratio::percent(it) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Reachable>();
    fn fields(it: Reachable) {
        let _: Square = it.at;
        let _: Length = it.cost_ft;
        let _: Option<Length> = it.safe_ft;
        let _: bool = it.safe_step;
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::fmt::Display>() {}
    implements::<Reason>();
    fn fields(it: Reason) {
        let _: Rule = it.rule;
        let _: Source = it.source;
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Referee>();
    fn threat_grid<'a>(it: &'a Referee, question: &ThreatQuestion) -> Result<String, Error> { Referee::threat_grid(it, question) }
    fn draw<'a>(it: &'a Referee, question: &DrawQuestion) -> Result<DrawAnswer, Error> { Referee::draw(it, question) }
    fn approach<'a>(it: &'a Referee, question: &ApproachQuestion) -> Result<ApproachAnswer, Error> { Referee::approach(it, question) }
    fn attack<'a>(it: &'a Referee, question: &AttackQuestion) -> Result<AttackAnswer, Error> { Referee::attack(it, question) }
    fn tokens<'a>(it: &'a Referee) -> Vec<Token> { Referee::tokens(it) }
    fn check<'a>(it: &'a Referee) -> CheckAnswer { Referee::check(it) }
    fn danger<'a>(it: &'a Referee, question: &DangerQuestion) -> Result<DangerAnswer, Error> { Referee::danger(it, question) }
    fn fits<'a>(it: &'a Referee, question: &FitsQuestion) -> Result<FitsAnswer, Error> { Referee::fits(it, question) }
    fn size<'a>(it: &'a Referee, question: &SizeQuestion) -> SizeAnswer { Referee::size(it, question) }
    fn explain<'a>(it: &'a Referee, question: &RulesQuestion) -> Result<RulesAnswer, Error> { Referee::explain(it, question) }
    fn maneuver<'a>(it: &'a Referee, question: &ManeuverQuestion) -> Result<ManeuverAnswer, Error> { Referee::maneuver(it, question) }
    fn matchups<'a>(it: &'a Referee, question: &MatchupsQuestion) -> Result<MatchupsAnswer, Error> { Referee::matchups(it, question) }
    fn range<'a>(it: &'a Referee, question: &RangeQuestion) -> Result<RangeAnswer, Error> { Referee::range(it, question) }
    fn movement<'a>(it: &'a Referee, question: &MoveQuestion) -> Result<MoveAnswer, Error> { Referee::movement(it, question) }
    fn threat<'a>(it: &'a Referee, question: &ThreatQuestion) -> Result<ThreatAnswer, Error> { Referee::threat(it, question) }
    fn new(encounter: Encounter) -> Referee { Referee::new(encounter) }
    fn after<'a>(it: &'a Referee, encounter: Encounter) -> Referee { Referee::after(it, encounter) }
    fn encounter<'a>(it: &'a Referee) -> &'a Encounter { Referee::encounter(it) }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Remedy>();
    fn fields(it: Remedy) {
        let _: RemedyKind = it.kind;
        let _: String = it.text;
        let _: Option<Square> = it.at;
        let _: Option<Length> = it.by_ft;
    }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<RemedyKind>();
    fn variants(it: RemedyKind) {
        match it {
            RemedyKind::Grip => {}
            RemedyKind::Attack => {}
            RemedyKind::Stand => {}
            RemedyKind::Move => {}
            RemedyKind::Land => {}
            RemedyKind::Height => {}
            RemedyKind::Reach => {}
            _ => {}
        }
    }
    assert!(RemedyKind::Grip as isize == 0);
    assert!(RemedyKind::Attack as isize == 1);
    assert!(RemedyKind::Stand as isize == 2);
    assert!(RemedyKind::Move as isize == 3);
    assert!(RemedyKind::Land as isize == 4);
    assert!(RemedyKind::Height as isize == 5);
    assert!(RemedyKind::Reach as isize == 6);
    const _: &'static [RemedyKind] = RemedyKind::ALL;
    const fn word(it: RemedyKind) -> &'static str { RemedyKind::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Request>();
    fn variants(it: Request) {
        match it {
            Request::Size(_0) => { let _: SizeQuestion = _0; }
            Request::Rules(_0) => { let _: RulesQuestion = _0; }
            Request::Check => {}
            Request::Threat(_0) => { let _: ThreatQuestion = _0; }
            Request::Attack(_0) => { let _: AttackQuestion = _0; }
            Request::Maneuver(_0) => { let _: ManeuverQuestion = _0; }
            Request::Move(_0) => { let _: MoveQuestion = _0; }
            Request::Range(_0) => { let _: RangeQuestion = _0; }
            Request::Fits(_0) => { let _: FitsQuestion = _0; }
            Request::Danger(_0) => { let _: DangerQuestion = _0; }
            Request::Approach(_0) => { let _: ApproachQuestion = _0; }
            Request::Matchups(_0) => { let _: MatchupsQuestion = _0; }
            Request::Draw(_0) => { let _: DrawQuestion = _0; }
            Request::Board => {}
            Request::Catalog => {}
            Request::Text => {}
            Request::Open { text, change } => { let _: String = text; let _: Change = change; }
            Request::Setup { encounter, change } => { let _: Box<Setup> = encounter; let _: Change = change; }
            Request::Edit { edits, change } => { let _: Vec<Edit> = edits; let _: Change = change; }
            Request::Place { creature, change } => { let _: Box<Creature> = creature; let _: Change = change; }
            Request::Import(_0) => { let _: ImportRequest = _0; }
            Request::Undo { change } => { let _: Change = change; }
            Request::Redo { change } => { let _: Change = change; }
            _ => {}
        }
    }
    fn from_json(json: impl AsRef<[u8]>) -> Result<Request, Error> { Request::from_json(json) }
    fn is_change<'a>(it: &'a Request) -> bool { Request::is_change(it) }
};

const _: () = {
    const fn implements<T: Clone + From<Error> + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<Response>();
    fn variants(it: Response) {
        match it {
            Response::Size(_0) => { let _: SizeAnswer = _0; }
            Response::Rules(_0) => { let _: RulesAnswer = _0; }
            Response::Check(_0) => { let _: CheckAnswer = _0; }
            Response::Threat(_0) => { let _: ThreatAnswer = _0; }
            Response::Attack(_0) => { let _: Box<AttackAnswer> = _0; }
            Response::Maneuver(_0) => { let _: ManeuverAnswer = _0; }
            Response::Move(_0) => { let _: MoveAnswer = _0; }
            Response::Range(_0) => { let _: RangeAnswer = _0; }
            Response::Fits(_0) => { let _: FitsAnswer = _0; }
            Response::Danger(_0) => { let _: DangerAnswer = _0; }
            Response::Approach(_0) => { let _: ApproachAnswer = _0; }
            Response::Matchups(_0) => { let _: MatchupsAnswer = _0; }
            Response::Draw(_0) => { let _: DrawAnswer = _0; }
            Response::Board(_0) => { let _: Board = _0; }
            Response::Import(_0) => { let _: Box<ImportAnswer> = _0; }
            Response::Catalog(_0) => { let _: Box<Catalog> = _0; }
            Response::Text { text, .. } => { let _: String = text; }
            Response::Error { error, detail, .. } => { let _: String = error; let _: Error = detail; }
            _ => {}
        }
    }
};

const _: () = {
    const fn implements<T: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Roll>();
    fn variants(it: Roll) {
        match it {
            Roll::Normal => {}
            Roll::Advantage => {}
            Roll::Disadvantage => {}
        }
    }
    assert!(Roll::Normal as isize == 0);
    assert!(Roll::Advantage as isize == 1);
    assert!(Roll::Disadvantage as isize == 2);
    const _: &'static [Roll] = Roll::ALL;
    const fn word(it: Roll) -> &'static str { Roll::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Rule>();
    fn variants(it: Rule) {
        match it {
            Rule::Space => {}
            Rule::Distance => {}
            Rule::SecondDiagonal => {}
            Rule::Height => {}
            Rule::SizeChart => {}
            Rule::SizeExempt => {}
            Rule::NaturalReach => {}
            Rule::ZeroReach => {}
            Rule::OwnSquare => {}
            Rule::ReachWeapon => {}
            Rule::ReachBonus => {}
            Rule::TinyReach => {}
            Rule::SizeChange => {}
            Rule::Crowding => {}
            Rule::Swarm => {}
            Rule::PassThrough => {}
            Rule::BaseReach => {}
            Rule::WeaponReach => {}
            Rule::SquaresReached => {}
            Rule::Levels => {}
            Rule::LevelPenalty => {}
            Rule::SizeAdvantage => {}
            Rule::ManeuverAdvantage => {}
            Rule::DamageScale => {}
            Rule::Behemoth => {}
            Rule::ClosingIn => {}
            Rule::Conditions => {}
            Rule::Flanking => {}
            Rule::Cover => {}
            Rule::Movement => {}
            Rule::Squeezing => {}
            Rule::Occupied => {}
            Rule::Opportunity => {}
            Rule::Odds => {}
            _ => {}
        }
    }
    assert!(Rule::Space as isize == 0);
    assert!(Rule::Distance as isize == 1);
    assert!(Rule::SecondDiagonal as isize == 2);
    assert!(Rule::Height as isize == 3);
    assert!(Rule::SizeChart as isize == 4);
    assert!(Rule::SizeExempt as isize == 5);
    assert!(Rule::NaturalReach as isize == 6);
    assert!(Rule::ZeroReach as isize == 7);
    assert!(Rule::OwnSquare as isize == 8);
    assert!(Rule::ReachWeapon as isize == 9);
    assert!(Rule::ReachBonus as isize == 10);
    assert!(Rule::TinyReach as isize == 11);
    assert!(Rule::SizeChange as isize == 12);
    assert!(Rule::Crowding as isize == 13);
    assert!(Rule::Swarm as isize == 14);
    assert!(Rule::PassThrough as isize == 15);
    assert!(Rule::BaseReach as isize == 16);
    assert!(Rule::WeaponReach as isize == 17);
    assert!(Rule::SquaresReached as isize == 18);
    assert!(Rule::Levels as isize == 19);
    assert!(Rule::LevelPenalty as isize == 20);
    assert!(Rule::SizeAdvantage as isize == 21);
    assert!(Rule::ManeuverAdvantage as isize == 22);
    assert!(Rule::DamageScale as isize == 23);
    assert!(Rule::Behemoth as isize == 24);
    assert!(Rule::ClosingIn as isize == 25);
    assert!(Rule::Conditions as isize == 26);
    assert!(Rule::Flanking as isize == 27);
    assert!(Rule::Cover as isize == 28);
    assert!(Rule::Movement as isize == 29);
    assert!(Rule::Squeezing as isize == 30);
    assert!(Rule::Occupied as isize == 31);
    assert!(Rule::Opportunity as isize == 32);
    assert!(Rule::Odds as isize == 33);
    const fn source(it: Rule) -> Source { Rule::source(it) }
    fn explanation(it: Rule) -> String { Rule::explanation(it) }
    const _: &'static [Rule] = Rule::ALL;
    const fn word(it: Rule) -> &'static str { Rule::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<RuleEntry>();
    fn fields(it: RuleEntry) {
        let _: Rule = it.id;
        let _: Source = it.source;
        let _: String = it.text;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<RuleKey>();
    fn fields(it: RuleKey) {
        let _: String = it.key;
        let _: HouseValue = it.value;
        let _: bool = it.house;
        let _: Rule = it.rule;
        let _: String = it.help;
        let _: Vec<String> = it.choices;
    }
};

const _: () = {
    const fn implements<T: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Rules>();
    fn variants(it: Rules) {
        match it {
            Rules::Chart => {}
            Rules::Wheel => {}
            Rules::Pf1 => {}
            _ => {}
        }
    }
    assert!(Rules::Chart as isize == 0);
    assert!(Rules::Wheel as isize == 1);
    assert!(Rules::Pf1 as isize == 2);
    const _: &'static [Rules] = Rules::ALL;
    const fn word(it: Rules) -> &'static str { Rules::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<RulesAnswer>();
    fn fields(it: RulesAnswer) {
        let _: String = it.verdict;
        let _: Rules = it.rules;
        let _: Option<RuleEntry> = it.rule;
        let _: Vec<RuleKey> = it.keys;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<RulesQuestion>();
    fn fields(it: RulesQuestion) {
        let _: Option<String> = it.about;
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Setup>();
    fn fields(it: Setup) {
        let _: Rules = it.rules;
        let _: std::collections::BTreeMap<String, HouseValue> = it.house;
        let _: Map = it.map;
        let _: Vec<Creature> = it.creatures;
    }
    fn new(rules: Rules) -> Setup { Setup::new(rules) }
    fn creature(it: Setup, creature: Creature) -> Setup { Setup::creature(it, creature) }
    fn validate(it: Setup) -> Result<Encounter, Error> { Setup::validate(it) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Shape>();
    fn variants(it: Shape) {
        match it {
            Shape::Tall => {}
            Shape::Long => {}
            _ => {}
        }
    }
    assert!(Shape::Tall as isize == 0);
    assert!(Shape::Long as isize == 1);
    const _: &'static [Shape] = Shape::ALL;
    const fn word(it: Shape) -> &'static str { Shape::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Size>();
    fn variants(it: Size) {
        match it {
            Size::Fine => {}
            Size::Diminutive => {}
            Size::Tiny => {}
            Size::Small => {}
            Size::Medium => {}
            Size::Large => {}
            Size::Huge => {}
            Size::Gargantuan => {}
            Size::Colossal => {}
        }
    }
    assert!(Size::Fine as isize == 0);
    assert!(Size::Diminutive as isize == 1);
    assert!(Size::Tiny as isize == 2);
    assert!(Size::Small as isize == 3);
    assert!(Size::Medium as isize == 4);
    assert!(Size::Large as isize == 5);
    assert!(Size::Huge as isize == 6);
    assert!(Size::Gargantuan as isize == 7);
    assert!(Size::Colossal as isize == 8);
    const _: &'static [Size] = Size::ALL;
    const fn word(it: Size) -> &'static str { Size::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<SizeAnswer>();
    fn fields(it: SizeAnswer) {
        let _: String = it.verdict;
        let _: Option<SizeRow> = it.row;
        let _: Vec<SizeRow> = it.sizes;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<SizeQuestion>();
    fn fields(it: SizeQuestion) {
        let _: Option<Size> = it.size;
        let _: Option<Shape> = it.shape;
    }
    fn new(size: Size) -> SizeQuestion { SizeQuestion::new(size) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<SizeRow>();
    fn fields(it: SizeRow) {
        let _: Size = it.size;
        let _: Shape = it.shape;
        let _: Length = it.space_ft;
        let _: Length = it.reach_ft;
        let _: i32 = it.attack;
        let _: i32 = it.ac;
        let _: i32 = it.maneuver;
        let _: i32 = it.maneuver_defense;
        let _: i32 = it.stealth;
        let _: i32 = it.fly;
        let _: i32 = it.per_square;
        let _: i32 = it.per_square_flying;
    }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Source>();
    fn variants(it: Source) {
        match it {
            Source::Written => {}
            Source::Reconstructed => {}
            Source::Pathfinder => {}
            Source::Ruling => {}
            Source::House => {}
            _ => {}
        }
    }
    assert!(Source::Written as isize == 0);
    assert!(Source::Reconstructed as isize == 1);
    assert!(Source::Pathfinder as isize == 2);
    assert!(Source::Ruling as isize == 3);
    assert!(Source::House as isize == 4);
    const _: &'static [Source] = Source::ALL;
    const fn word(it: Source) -> &'static str { Source::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Default + Eq + From<[i32; 2]> + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Square>();
    fn fields(it: Square) {
        let _: i32 = it.x;
        let _: i32 = it.y;
        let _ = Square { x: it.x, y: it.y };
    }
    const fn new(x: i32, y: i32) -> Square { Square::new(x, y) }
};

const _: () = {
    const fn implements<T: Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Table>();
    fn import<'a>(it: &'a mut Table, file: Vec<u8>, request: &ImportRequest, picture_stem: &str) -> Result<(ImportAnswer, Option<Picture>), Error> { Table::import(it, file, request, picture_stem) }
    const _: usize = Table::REQUEST_BYTES;
    fn new(encounter: Encounter) -> Table { Table::new(encounter) }
    fn open(text: &str) -> Result<Table, Error> { Table::open(text) }
    fn referee<'a>(it: &'a Table) -> &'a Referee { Table::referee(it) }
    fn revision<'a>(it: &'a Table) -> u32 { Table::revision(it) }
    fn document<'a>(it: &'a Table) -> u32 { Table::document(it) }
    fn reload<'a>(it: &'a mut Table, text: &str) -> Result<(), Error> { Table::reload(it, text) }
    fn text<'a>(it: &'a mut Table) -> &'a str { Table::text(it) }
    fn ask<'a>(it: &'a mut Table, request: Request) -> Result<Response, Error> { Table::ask(it, request) }
    fn ask_json<'a>(it: &'a mut Table, request: impl AsRef<[u8]>) -> String { Table::ask_json(it, request) }
    fn schema() -> serde_json::Value { Table::schema() }
};

const _: () = {
    const fn implements<T: Clone + Eq + From<Square> + From<String> + PartialEq + Send + Sync + Unpin + for<'a> From<&'a str> + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Target>();
    fn variants(it: Target) {
        match it {
            Target::Creature(_0) => { let _: String = _0; }
            Target::Square(_0) => { let _: Square = _0; }
            _ => {}
        }
    }
};

const _: () = {
    const fn implements<T: Clone + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug>() {}
    implements::<ThreatAnswer>();
    fn fields(it: ThreatAnswer) {
        let _: String = it.verdict;
        let _: Vec<Square> = it.squares;
        let _: Vec<Square> = it.dead_zone;
        let _: Vec<Reason> = it.reasons;
    }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<ThreatQuestion>();
    fn fields(it: ThreatQuestion) {
        let _: String = it.name;
        let _: Option<String> = it.with;
        let _: Option<String> = it.against;
    }
    fn new(name: impl Into<String>) -> ThreatQuestion { ThreatQuestion::new(name) }
};

const _: () = {
    const fn implements<T: Clone + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<Token>();
    fn fields(it: Token) {
        let _: String = it.name;
        let _: String = it.initials;
        let _: Option<u32> = it.side;
        let _: Size = it.size;
        let _: Square = it.at;
        let _: i32 = it.width;
        let _: Square = it.body_at;
        let _: i32 = it.body_width;
        let _: Length = it.feet_ft;
    }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = Error>>() {}
    implements::<Wheel>();
    fn variants(it: Wheel) {
        match it {
            Wheel::Head => {}
            Wheel::Chest => {}
            Wheel::Arms => {}
            Wheel::Belly => {}
            Wheel::Thigh => {}
            Wheel::Shins => {}
        }
    }
    assert!(Wheel::Head as isize == 0);
    assert!(Wheel::Chest as isize == 1);
    assert!(Wheel::Arms as isize == 2);
    assert!(Wheel::Belly as isize == 3);
    assert!(Wheel::Thigh as isize == 4);
    assert!(Wheel::Shins as isize == 5);
    const _: &'static [Wheel] = Wheel::ALL;
    const fn word(it: Wheel) -> &'static str { Wheel::word(it) }
};

const _: () = {
    const fn implements<T: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    implements::<WheelReach>();
    fn fields(it: WheelReach) {
        let _: Length = it.penalty_ft;
        let _: Length = it.reach_ft;
        let _: bool = it.reachable;
    }
};

const _: () = {
    const fn implements<T: From<Square>>() {}
    implements::<[i32; 2]>();
};
