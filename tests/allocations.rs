//! What runs every frame allocates nothing. This is a binary of its own, because it replaces the allocator.

#[path = "../examples/light/track.rs"]
mod light;
#[path = "../examples/uv_scroll/track.rs"]
mod uv_scroll;

use std::hint::black_box;

use kinetype::playback::{ClipOptions, Graph, Pace, PlayQueue};
use kinetype::preset::Preset;
use kinetype::{Layer, Result, Scene, SceneSpec};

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
    let typed = ClipOptions::default().span(3..30).pace(Pace::default().cps(20.0));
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
