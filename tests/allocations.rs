//! What runs every frame allocates nothing. This is a binary of its own, because it replaces the allocator.

#[path = "../examples/light/track.rs"]
mod light;
#[path = "../examples/uv_scroll/track.rs"]
mod uv_scroll;

use std::hint::black_box;

use kinetype::playback::{ClipOptions, Graph, Pace, PlayQueue, Player};
use kinetype::preset::Preset;
use kinetype::{Color, Layer, Result, Scene, SceneSpec, Style};

const STEP: f64 = 1.0 / 30.0;

fn scene() -> Result<Scene> {
    SceneSpec::new().layer(Layer::text("Nothing here, not once, may allocate.")).build()
}

fn allocations(run: impl FnOnce() -> Result<()>) -> u64 {
    allocation_counter::measure(|| run().unwrap()).count_total
}

#[test]
fn the_counter_counts() {
    assert!(allocations(|| scene().map(drop)) > 0);
}

#[test]
fn a_player_allocates_nothing_after_its_first_frame() -> Result<()> {
    let (mut player, mut light) = (light::player(scene()?.characters())?, light::Light::default());
    player.add("scroll", &uv_scroll::preset()?)?;
    let typed = ClipOptions::new().span(3..30).pace(Pace::new().cps(20.0));
    player.add_with("typed", &Preset::default(), &typed)?;
    player.evaluate();

    let count = allocations(|| {
        for frame in 0..120 {
            match frame {
                0 => player.state_mut("calm")?.play(),
                10 => player.state_mut("typed")?.play(),
                20 => player.state_mut("scroll")?.play(),
                30 => player.cross_fade("calm", "alarm", 0.5)?,
                35 => player.state_mut("typed")?.skip_to_end(),
                90 => player.seek(0.5)?,
                _ => player.state_mut("alarm")?.set_weight(frame.into())?,
            }
            player.update(STEP)?;
            player.apply(&mut light);
            black_box((player.events().count(), player.evaluate()));
        }
        Ok(())
    });
    assert_eq!(count, 0);
    Ok(())
}

#[test]
fn expressions_and_ranges_allocate_nothing() -> Result<()> {
    let json = r#"{ "tracks": [{
        "type": "scale", "from": { "expression": ["noise(time, x) * random()", "t > 0.5 ? bass : y"] }, "duration": 9,
        "range": [{ "shape": "circle" }, { "end": { "expression": "sin(index)" }, "mode": "subtract" }]
    }] }"#;
    let mut player = Player::new(scene()?.characters());
    let clip = player.add("computed", &Preset::parse("computed", json)?)?;
    player.state_mut(clip)?.play();
    player.evaluate();
    assert_eq!(allocations(|| player.update(1.0).map(|()| _ = black_box(player.evaluate()))), 0);
    Ok(())
}

#[test]
fn a_graph_allocates_nothing_after_its_first_frame() -> Result<()> {
    let mut graph = Graph::new(scene()?.characters());
    let (queue, mixer) = (graph.add_custom(PlayQueue::new()), graph.add_mixer());
    for (parent, name) in [(queue, "rise"), (mixer, "wave"), (mixer, "pop")] {
        let clip = graph.add_clip(&Preset::load(name)?)?;
        graph.connect(parent, clip, 1.0)?;
    }
    graph.connect(queue, mixer, 1.0)?;
    graph.set_output(queue)?;
    let mut frame = || graph.update(STEP).map(|()| _ = black_box(graph.evaluate()));
    frame()?;
    assert_eq!(allocations(|| (0..300).try_for_each(|_| frame())), 0);
    Ok(())
}

#[test]
fn a_renderer_allocates_nothing_once_its_buffers_have_grown() -> Result<()> {
    let style = Style::new().font_size(60.0).stroke(2.0, Color::BLACK).with("shadow", "3 3 6 black")?;
    let layer = Layer::text("Hello, world").style(style).preset(Preset::load("pop")?).preset(Preset::load("wave")?);
    let mut renderer = SceneSpec::new().size(480, 160).layer(layer).build()?.renderer();
    let mut play = || (0..45).try_for_each(|frame| renderer.render(f64::from(frame) * STEP).map(drop));
    play()?;
    assert_eq!(allocations(play), 0);
    Ok(())
}

#[test]
fn letters_that_touch_are_not_united_where_they_cannot_be_seen() -> Result<()> {
    let first_frame = |lines: usize| {
        let layer =
            Layer::text(&"touching\n\n".repeat(lines)).style(Style::new().font_size(20.0).stroke(3.0, Color::BLACK));
        let mut renderer = SceneSpec::new().size(160, 90).layer(layer).build()?.renderer();
        Ok(allocations(|| renderer.render(0.0).map(drop)))
    };
    let (few, many): (Result<u64>, Result<u64>) = (first_frame(10), first_frame(110));
    // Each union takes several.
    assert!(many? < few? + 100);
    Ok(())
}
