//! The feel of a shot: the weapon in hand, the hit marker, what breaks and burns, and hints.

use super::range::{FIRE, IDLE, Range};
use super::{WINDOW_SHAPES, allocations, extent, level};
use carom::internals::app::Stereo;
use carom::internals::arena::{Command, Event, Victim};
use carom::internals::canvas::Typesetter;
use carom::internals::levels::Quality;
use carom::internals::view::Hud;
use carom::internals::view::arena::{ArenaMoment, ArenaView};
use carom::raster::Image;
use glam::{Vec2, Vec3};

pub const WEAPONS: [&str; 5] = ["launcher", "needler", "mortar", "glancer", "cue"];
const WIDE: [usize; 2] = [320, 180];
const TARGET: &str = "targets: [(at: (-1, 0.5, 0), width: (2, 0, 0), height: (0, 2, 0))]";
const AT_THE_START: &str = "on: Enter(Sphere(at: (0, 1, -6), radius: 1)), once: true";

fn holding(weapon: &str, fields: &str) -> Range {
    Range::new(&format!("{fields} inventory: [Weapon({weapon:?})]"), Quality::Low)
}

/// The pixels that the weapon changes, on black.
fn weapon_alone(range: &mut Range, size: [usize; 2]) -> Image {
    range.view.preferences.weapon_in_hand = false;
    let without = range.picture(size);
    range.view.preferences.weapon_in_hand = true;
    let with = range.picture(size);
    let own = |x, y| if with.pixel(x, y) == without.pixel(x, y) { 0 } else { with.pixel(x, y) | 1 };
    Image::from_fn(size[0], size[1], own)
}

fn covered(image: &Image) -> f32 {
    image.pixels().iter().filter(|&&pixel| pixel != 0).count() as f32 / image.pixels().len() as f32
}

fn outline(image: &Image) -> [usize; 4] {
    extent(image, |color| color != Vec3::ZERO)
}

fn is_near(one: [usize; 4], other: [usize; 4]) -> bool {
    one.iter().zip(other).all(|(one, other)| one.abs_diff(other) <= 1)
}

#[test]
fn each_weapon_has_a_look_of_its_own_and_leaves_the_view_free() {
    let own = r#"weapons: [(name: "popgun"), (name: "rifle", speed: 80)],"#;
    let names = WEAPONS.into_iter().chain(["popgun", "rifle"]);
    let pictures = Vec::from_iter(names.map(|name| weapon_alone(&mut holding(name, own), WIDE)));
    for (index, picture) in pictures.iter().enumerate() {
        let [left, top, ..] = outline(picture);
        assert!((0.02..0.06).contains(&covered(picture)) && left > 172 && top > 100, "{index}");
        for other in &pictures[..index] {
            let pairs = picture.pixels().iter().zip(other.pixels());
            assert!(pairs.filter(|(one, other)| one != other).count() > 200, "{index}");
        }
    }
}

#[test]
fn the_weapon_keeps_its_place_at_any_field_of_view_and_in_any_window() {
    let mut range = holding("launcher", "");
    let usual = outline(&weapon_alone(&mut range, WIDE));
    for degrees in [45.0, 120.0] {
        range.view.preferences.field_of_view = degrees;
        assert!(is_near(outline(&weapon_alone(&mut range, WIDE)), usual), "{degrees}");
    }
    for (width, height) in WINDOW_SHAPES.map(|(width, height)| (width / 2, height / 2)) {
        let picture = weapon_alone(&mut range, [width, height]);
        let [left, top, right, bottom] = outline(&picture);
        assert!(left > width / 2 && top > height / 2 && right < width - 1 && bottom == height - 1);
        assert!(covered(&picture) < 0.07, "{width}x{height}");
    }
}

#[test]
fn no_wall_cuts_into_the_weapon() {
    let corner = "solids: [(shape: Box(size: (9, 6, 1)), at: (0, 3, -5)),
        (shape: Box(size: (1, 6, 4)), at: (1, 3, -6))],";
    let [free, cornered] = ["", corner].map(|solids| {
        let mut range = holding("mortar", solids);
        range.view.preferences.field_of_view = 120.0;
        range.act(0.3, Command { movement: Vec3::new(1.0, 0.0, 1.0), ..IDLE });
        range.act(1.5, IDLE);
        covered(&weapon_alone(&mut range, WIDE))
    });
    assert!((cornered / free - 1.0).abs() < 0.02, "{cornered} of {free}");
}

#[test]
fn in_stereo_both_eyes_see_the_weapon_a_little_apart() {
    let mut range = holding("launcher", "");
    range.settings.stereo = Stereo::SideBySide;
    let both = weapon_alone(&mut range, [640, 180]);
    let [left, right] = [0, 320]
        .map(|start| outline(&Image::from_fn(320, 180, |x, y| both.pixel(start + x, y)))[0]);
    assert!((3..14).contains(&(left - right)), "{left} and {right}");
}

#[test]
fn a_shot_flashes_and_kicks_unless_the_player_wants_less_motion() {
    for less_motion in [false, true] {
        let mut range = holding("mortar", "");
        range.view.preferences.less_motion = less_motion;
        let (rest, parts) = (outline(&weapon_alone(&mut range, WIDE)), range.held());
        range.tick(FIRE);
        range.scene();
        assert_eq!(range.held() > parts, !less_motion);
        range.act(0.08, IDLE);
        let kicked = outline(&weapon_alone(&mut range, WIDE));
        assert!(range.held() == parts && is_near(kicked, rest) == less_motion, "{kicked:?}");
        range.act(0.5, IDLE);
        assert!(is_near(outline(&weapon_alone(&mut range, WIDE)), rest));
    }
}

#[test]
fn the_weapon_trails_a_turn_and_is_lowered_to_be_changed_with_no_allocation() {
    let mut range =
        Range::new(r#"inventory: [Weapon("launcher"), Weapon("mortar")]"#, Quality::Low);
    let rest = outline(&weapon_alone(&mut range, WIDE));
    (1..=30).for_each(|tick| _ = range.tick(Command { yaw: 0.01 * tick as f32, ..IDLE }));
    assert!(outline(&weapon_alone(&mut range, WIDE))[0] + 2 < rest[0]);

    range.act(1.0, IDLE);
    let mortar = range.arena().level.world.as_ref().unwrap().weapon_named("mortar").unwrap();
    range.act(0.08, Command { weapon: Some(mortar as u8), ..IDLE });
    assert!(covered(&weapon_alone(&mut range, WIDE)) < 0.005);
    range.act(0.2, IDLE);
    assert_eq!(allocations::count(|| _ = range.scene()), 0);
    let expected = outline(&weapon_alone(&mut holding("mortar", ""), WIDE));
    assert!(is_near(outline(&weapon_alone(&mut range, WIDE)), expected));
}

#[test]
fn a_new_player_sees_105_degrees_across_and_the_classic_game_is_as_it_was() {
    let across = |vertical: f32| (2.0 * ((vertical / 2.0).tan() * 16.0 / 9.0).atan()).to_degrees();
    assert!((across(holding("launcher", "").scene().camera.vertical_fov) - 105.0).abs() < 1.0);
    let ((game, looks), mut view) = (level(1), ArenaView::default());
    let camera = view.scene(ArenaMoment::latest(&game.arena, &looks)).camera;
    assert_eq!((camera.vertical_fov.to_degrees(), view.held.len()), (90.0, 0));
}

/// The colour of the HUD on a diagonal from the crosshair.
fn hit_marker(range: &Range) -> u32 {
    let mut image = Image::new(800, 680);
    range.hud().draw(&mut Typesetter::default(), &mut image.frame());
    image.pixel(414, 354) & 0xff_ffff
}

#[test]
fn the_hit_marker_tells_a_target_a_wound_and_a_kill_apart_and_goes() {
    let mut range = holding("needler", &format!("{TARGET},"));
    range.tick(FIRE);
    assert_eq!(hit_marker(&range), 0);
    range.act_until(IDLE, |event| matches!(event, Event::Hit { .. }));
    let target = hit_marker(&range);
    range.act(0.5, IDLE);
    assert_eq!(hit_marker(&range), 0);

    let (mut range, low) = (holding("needler", "turrets: [(at: (0, 0, 0))],"), -0.1);
    range.act_until(Command { pitch: low, ..FIRE }, |event| {
        matches!(event, Event::Hurt { victim: Victim::Turret(_), .. })
    });
    let wound = hit_marker(&range);
    range.act_until(Command { pitch: low, ..FIRE }, |event| matches!(event, Event::Killed { .. }));
    let kill = hit_marker(&range);
    assert!(
        ![target, wound, kill].contains(&0) && target != wound && wound != kill && kill != target
    );
}

#[test]
fn a_target_breaks_into_pieces_at_every_quality_and_with_less_motion() {
    for quality in [Quality::Original, Quality::Low, Quality::High] {
        for less_motion in [false, true] {
            let mut range = Range::new(TARGET, quality);
            range.view.preferences.less_motion = less_motion;
            let pieces = |range: &mut Range| {
                range.scene().instances.iter().filter(|it| it.mesh.vertices().len() == 6).count()
            };
            let whole = pieces(&mut range);
            range.act_until(FIRE, |event| matches!(event, Event::Hit { .. }));
            range.act(0.2, IDLE);
            assert!(pieces(&mut range) > whole + 20, "{quality:?}");
            range.act(1.5, IDLE);
            assert_eq!(pieces(&mut range), whole);
        }
    }
}

#[test]
fn a_flame_burns_in_many_shades_and_flickers_unless_the_player_wants_less_motion() {
    let flame = r#"inventory: [],
        decor: [(shape: Pillar(radius: 0.4, height: 1), at: (0, 1.1, -3), material: "flame")]"#;
    for less_motion in [false, true] {
        let mut range = Range::new(flame, Quality::Original);
        range.view.preferences.less_motion = less_motion;
        let [first, second] = [(); 2].map(|()| {
            range.act(0.2, IDLE);
            let picture = range.picture(WIDE);
            Vec::from_iter((70..110).flat_map(|y| [155, 160, 165].map(|x| picture.pixel(x, y))))
        });
        let fiery = first.iter().filter(|&&pixel| (pixel >> 16 & 0xff) > 220);
        assert!(fiery.collect::<std::collections::HashSet<_>>().len() > 30);
        assert_eq!(first == second, less_motion);
    }
}

#[test]
fn a_hint_goes_once_its_thing_is_done_and_not_before() {
    let words = "and here are enough words to keep it up for a good many seconds more";
    let jump = Command { jump: true, ..IDLE };
    let (crouch, walk) = (Command { crouch: true, ..IDLE }, Command { movement: Vec3::X, ..IDLE });
    for (hint, other, deed) in [
        ("Press {jump}", FIRE, jump),
        ("Hold {crouch}", jump, crouch),
        ("Walk with {move}", crouch, walk),
        ("Clear the target", jump, FIRE),
    ] {
        let fields = format!(r#"{TARGET}, triggers: [({AT_THE_START}, hint: "{hint}, {words}")]"#);
        let mut range = Range::new(&fields, Quality::Low);
        range.act(1.2, other);
        range.act(0.8, IDLE);
        assert!(range.hud().hint().is_some(), "{hint}");
        range.act(1.0, deed);
        assert_eq!(range.hud().hint(), None, "{hint}");
    }
}

#[test]
fn hints_cards_and_news_keep_out_of_the_middle_third() {
    let fields = format!(
        r#"inventory: [Weapon("launcher"), Weapon("mortar"), Key("red"), Bait(1)],
        targets: [(at: (-1, 0.5, 0), width: (2, 0, 0), height: (0, 2, 0), bounces: 1)],
        triggers: [({AT_THE_START}, hint: "{}")]"#,
        "Some words. ".repeat(10)
    );
    let range = Range::new(&fields, Quality::Low);
    for (width, height) in WINDOW_SHAPES.into_iter().chain([(1280, 720)]) {
        let window = Vec2::new(width as f32, height as f32);
        let marks =
            Hud { crosshair: false, ..range.hud() }.proof(window, &mut Typesetter::default());
        assert!(format!("{marks:?}").contains("Needs 1 bounce"));
        for mark in marks {
            let shared = mark.area.max.min(window * 2.0 / 3.0) - mark.area.min.max(window / 3.0);
            assert!(shared.min_element() <= 0.0, "{mark:?} in {window}");
        }
    }
}
