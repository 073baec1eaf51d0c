//! Types a line of dialogue in the terminal, as a game would place its typing sounds, and skips the end of it.
//!
//! `cargo run --example dialogue`

use std::error::Error;
use std::io::Write;
use std::time::Duration;

use kinetype::playback::{Dialogue, Event};
use kinetype::{Layer, SceneSpec};

const LINE: &str = "Wait.<pause=0.5> Did you hear that? It came from <speed=0.4>the cellar</speed>, I am sure of it.";
const FRAME: Duration = Duration::from_millis(16);
/// When the reader presses the button, in seconds.
const PATIENCE: f64 = 4.0;

fn main() -> Result<(), Box<dyn Error>> {
    let scene = SceneSpec::new().layer(Layer::markup(LINE).cps(24.0)).build()?;
    let mut dialogue = Dialogue::new(scene.events());
    let mut terminal = std::io::stdout();

    while !dialogue.is_finished() {
        let is_skipped = dialogue.time() > PATIENCE;
        let events = if is_skipped { dialogue.skip_to_end() } else { dialogue.update(FRAME.as_secs_f64())? };
        for timed in events {
            match timed.event {
                Event::CharacterRevealed { character, .. } => {
                    write!(terminal, "{}", scene.characters()[character].text())?
                }
                Event::Finished => writeln!(terminal, " ▼")?,
                _ => {}
            }
        }
        // A game would draw `renderer.render(dialogue.time())` here.
        terminal.flush()?;
        std::thread::sleep(FRAME);
    }
    Ok(())
}
