//! Puts what has loaded to use, since most faults show only then.

use std::time::Duration;

use carom::internals::app::{App, Input, Key};
use carom::internals::arena::{Bot, Command, Game};
use carom::internals::levels::{LoadedLevel, Looks, Quality};
use carom::internals::physics::Dice;
use carom::internals::view::arena::{ArenaMoment, ArenaView, cue};
use carom::internals::view::{Hud, Status};
use carom::raster::{Image, Renderer, Scene};
use glam::vec3;

const TICKS: u32 = 60;
const THOROUGH_TICKS: u32 = 400;
const BOT_TICKS: u32 = 20;
const TICKS_A_COMMAND: u32 = 20;
const FRAME: [usize; 2] = [64, 40];
/// The smallest that can be played in.
const WINDOW: Input = Input::Resized { width: 320, height: 200 };

pub fn stage(LoadedLevel { level, looks }: LoadedLevel, is_thorough: bool) {
    game(Game::new(level, 1), &looks, is_thorough);
}

/// Runs about and shoots. Wherever that leads, a save of it must load again.
pub fn game(mut game: Game, looks: &Looks, is_thorough: bool) {
    let dice = &mut Dice::new(game.state_hash(), 0);
    let (mut view, mut events) = (is_thorough.then(ArenaView::default), Vec::new());
    view.iter_mut().for_each(|it| it.quality = dice.pick(&[Quality::Original, Quality::High]));
    let mut command = Command::looking(game.arena.player);
    for tick in 0..if is_thorough { THOROUGH_TICKS } else { TICKS } {
        if tick.is_multiple_of(TICKS_A_COMMAND) {
            command = whim(command, dice);
        }
        game.arena.tick(command, &mut events);
        view.iter_mut().for_each(|view| view.witness(&game.arena, &events));
        events.drain(..).for_each(|event| _ = cue(event, &game.arena));
    }
    if game.outcome().is_none() {
        game.check().expect("play has led to a state that cannot be resumed");
    }
    let Some(mut view) = view else { return };
    let mut image = picture(view.scene(ArenaMoment::latest(&game.arena, looks)));
    let hud = Hud { status: Some(Status::of(&game, looks)), ..Hud::default() };
    Hud { marker: view.marker, guide: view.guide.as_ref(), ..hud }
        .draw(&mut Default::default(), &mut image.frame());
    if dice.chance(0.1) {
        let mut bot = Bot::default();
        (0..BOT_TICKS).for_each(|_| game.arena.tick(bot.command(&game.arena), &mut events));
    }
}

fn whim(before: Command, dice: &mut Dice) -> Command {
    Command {
        yaw: before.yaw + dice.between(-0.5, 0.5),
        pitch: dice.between(-1.0, 0.5),
        movement: vec3(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0), 1.0),
        fire: dice.chance(0.9),
        jump: dice.chance(0.2),
        crouch: dice.chance(0.1),
        throw_bait: dice.chance(0.2),
        weapon: dice.chance(0.3).then(|| dice.below(4) as u8),
    }
}

pub fn picture(scene: &Scene) -> Image {
    let mut image = Image::new(FRAME[0], FRAME[1]);
    Renderer::default().draw(scene, &mut image.frame());
    image
}

/// Taps each of `keys`, and lets a frame pass after it. Only the last frame is drawn.
pub fn app(app: &mut App, keys: &[Key]) {
    app.handle(WINDOW);
    for &key in keys {
        app.handle(Input::Pressed(key));
        app.update(Duration::from_millis(30));
        app.handle(Input::Released(key));
        app.page();
    }
    let mut image = Image::new(FRAME[0], FRAME[1]);
    while app.needs_drawing() {
        app.draw(&mut image.frame());
    }
}
