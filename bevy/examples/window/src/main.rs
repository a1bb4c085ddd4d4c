//! Five ticks a second, so that each one shows. Orange is what Bevy does alone, and blue is the same
//! thing with this crate's component.
//!
//! On the right is the manual's breakout.
//!
//! Space fires a volley, the arrow keys move the paddle, P pauses, S slows time, F caps the frame rate,
//! and Escape quits.

mod court;

use std::f32::consts::TAU;

use bevy::diagnostic::DiagnosticsStore;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_steadystep::prelude::*;

const ORANGE: Color = Color::srgb(0.96, 0.6, 0.2);
const BLUE: Color = Color::srgb(0.35, 0.7, 1.0);
const WALL_X: f32 = 120.0;
const WALL_WIDTH: f32 = 4.0;
/// A bullet that misses the wall stops past here, short of the breakout.
const RANGE_END: f32 = 280.0;
const BULLET_RADIUS: f32 = 4.0;

fn main() -> AppExit {
    let window =
        Window { title: "bevy_steadystep".into(), resolution: (1040, 440).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((SteadyStepPlugin::default(), SteadyStepDiagnosticsPlugin, court::plugin))
        .insert_resource(Time::<Fixed>::from_hz(5.0))
        .insert_resource(ClearColor(Color::srgb(0.08, 0.09, 0.12)))
        .init_resource::<Paints>()
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (orbit, fire.run_if(input_just_pressed(KeyCode::Space))))
        .add_systems(FixedUpdate, fly::<Without<FastBody>>.after(fire))
        .add_systems(StepUpdate, fly::<With<FastBody>>)
        .add_systems(FixedLast, report.run_if(at_rate(Rate::hz(1).unwrap())))
        .add_systems(Update, (control, leave_trails, expire))
        .run()
}

#[derive(Resource)]
struct Paints {
    disc: Handle<Mesh>,
    orange: Handle<ColorMaterial>,
    blue: Handle<ColorMaterial>,
}

impl FromWorld for Paints {
    fn from_world(world: &mut World) -> Self {
        Self {
            disc: world.add_asset(Circle::new(1.0)),
            orange: world.add_asset(ORANGE),
            blue: world.add_asset(BLUE),
        }
    }
}

impl Paints {
    fn disc(&self, paint: &Handle<ColorMaterial>, at: Vec2, radius: f32) -> impl Bundle {
        let transform = Transform::from_translation(at.extend(0.0)).with_scale(Vec3::splat(radius));
        (Mesh2d(self.disc.clone()), MeshMaterial2d(paint.clone()), transform)
    }
}

/// Circles this point.
#[derive(Component)]
struct Orbit(Vec2);

#[derive(Component)]
struct Bullet {
    speed: f32,
}

/// Is removed at this game time, in seconds.
#[derive(Component)]
struct Expires(f32);

fn set_up(mut commands: Commands, paints: Res<Paints>) {
    commands.spawn((Camera2d, Msaa::Off, Transform::from_xyz(160.0, 0.0, 0.0)));
    let moon = |paint, x| {
        let centre = Vec2::new(x, 115.0);
        (paints.disc(paint, centre + Vec2::X * 80.0, 11.0), Orbit(centre))
    };
    commands.spawn(moon(&paints.orange, -150.0));
    commands.spawn((moon(&paints.blue, 150.0), SmoothTransform::default()));
    let wall = Sprite::from_color(Color::WHITE, Vec2::new(WALL_WIDTH, 200.0));
    commands.spawn((wall, Transform::from_xyz(WALL_X, -105.0, 0.0)));
}

fn orbit(time: Res<Time>, mut moons: Query<(&mut Transform, &Orbit)>) {
    let offset = Vec2::from_angle(time.elapsed_secs() * TAU / 4.0) * 80.0;
    for (mut transform, orbit) in &mut moons {
        transform.translation = (orbit.0 + offset).extend(0.0);
    }
}

fn fire(mut commands: Commands, time: Res<Time>, paints: Res<Paints>) {
    for row in (0..6_u8).map(f32::from) {
        let speed = 230.0 + 17.0 * row;
        let bullet = |paint, top: f32| {
            let disc = paints.disc(paint, Vec2::new(-330.0, top - 15.0 * row), BULLET_RADIUS);
            (disc, Bullet { speed }, Expires(time.elapsed_secs() + 6.0))
        };
        commands.spawn(bullet(&paints.orange, -18.0));
        let body = FastBody::new(Vec3::X * speed, BULLET_RADIUS);
        commands.spawn((bullet(&paints.blue, -118.0), body, SmoothTransform::default()));
    }
    println!("fired");
}

/// The same code serves ticks and steps: only `Time` differs.
fn fly<Kind: bevy::ecs::query::QueryFilter>(
    time: Res<Time>,
    mut bullets: Query<(&mut Transform, &Bullet), Kind>,
) {
    for (mut transform, bullet) in &mut bullets {
        let is_in_wall =
            (transform.translation.x - WALL_X).abs() < WALL_WIDTH / 2.0 + BULLET_RADIUS;
        if !is_in_wall && transform.translation.x < RANGE_END {
            transform.translation.x += bullet.speed * time.delta_secs();
        }
    }
}

fn report(bullets: Query<(&Transform, Has<FastBody>), With<Bullet>>, store: Res<DiagnosticsStore>) {
    let through = |is_fast| {
        let is_past = |transform: &Transform| transform.translation.x > WALL_X + 10.0;
        bullets.iter().filter(|&(it, has_body)| has_body == is_fast && is_past(it)).count()
    };
    let fps = store.get_measurement(&SteadyStepDiagnosticsPlugin::FPS).map_or(0.0, |it| it.value);
    println!("fps={fps:.0} orange_through={} blue_through={}", through(false), through(true));
}

fn control(
    keys: Res<ButtonInput<KeyCode>>,
    mut time: ResMut<Time<Virtual>>,
    mut cap: ResMut<FrameCap>,
    mut exit: MessageWriter<AppExit>,
) {
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::KeyP => time.toggle(),
            KeyCode::KeyS if time.relative_speed() == 1.0 => time.set_relative_speed(0.25),
            KeyCode::KeyS => time.set_relative_speed(1.0),
            KeyCode::KeyF => cap.0 = cap.0.xor(Some(6.0)),
            KeyCode::Escape => _ = exit.write(AppExit::Success),
            _ => continue,
        }
        println!("paused={} speed={} cap={:?}", time.is_paused(), time.relative_speed(), cap.0);
    }
}

/// Leaves a dot wherever something is drawn.
fn leave_trails(
    mut commands: Commands,
    time: Res<Time>,
    paints: Res<Paints>,
    moved: Query<(Ref<Transform>, &MeshMaterial2d<ColorMaterial>), Moving>,
) {
    for (transform, paint) in moved.iter().filter(|(transform, _)| transform.is_changed()) {
        let dot = paints.disc(paint, transform.translation.truncate(), 1.5);
        commands.spawn((dot, Expires(time.elapsed_secs() + 3.0)));
    }
}

type Moving = Or<(With<Orbit>, With<Bullet>, With<court::Ball>)>;

fn expire(mut commands: Commands, time: Res<Time>, things: Query<(Entity, &Expires)>) {
    for (entity, _) in things.iter().filter(|(_, expires)| expires.0 < time.elapsed_secs()) {
        commands.entity(entity).despawn();
    }
}
