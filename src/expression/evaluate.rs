//! Evaluates a tree for many units at once, so that walking it costs little beside the arithmetic.

use super::functions::Kernel;
use super::inputs::Inputs;
use super::math;
use super::tree::{Node, Operation, Reads, Variable};

/// The most units in one run.
pub(crate) const BATCH: usize = 64;

impl Node {
    /// Writes the value for each unit of the run. What is the same for all is worked out once.
    pub(super) fn evaluate(&self, inputs: &Inputs<'_>, values: &mut [f64]) {
        match self.operation {
            Operation::Number(value) => values.fill(value),
            _ if values.len() > 1 && self.reads.any(Reads::UNIT) => self.evaluate_each::<BATCH>(inputs, values),
            _ => {
                let mut value = [0.0];
                self.evaluate_each::<1>(inputs, &mut value);
                values.fill(value[0]);
            }
        }
    }

    /// For at most `N` units.
    fn evaluate_each<const N: usize>(&self, inputs: &Inputs<'_>, values: &mut [f64]) {
        let count = values.len();
        if let Some(first) = self.arguments.first() {
            first.evaluate(inputs, values);
        }
        match self.operation {
            Operation::Number(value) => values.fill(value),
            Operation::Variable(variable) => read(variable, inputs, values),
            Operation::Draw(ordinal) => {
                let seed = math::stir(inputs.stream.wrapping_add(ordinal));
                read(Variable::Index, inputs, values);
                values.iter_mut().for_each(|value| *value = math::random(seed, *value));
            }
            Operation::Band => {
                for value in values.iter_mut().filter(|value| !value.is_nan()) {
                    *value = inputs.sound.band(inputs.time, *value as f32).into();
                }
            }
            Operation::Call(Kernel::Unary(apply)) => apply(inputs.seed, values),
            Operation::Call(Kernel::Binary(apply)) => {
                let second = &mut [0.0; N][..count];
                self.arguments[1].evaluate(inputs, second);
                apply(inputs.seed, values, second);
            }
            Operation::Call(Kernel::Ternary(apply)) => {
                let (second, third) = (&mut [0.0; N][..count], &mut [0.0; N][..count]);
                self.arguments[1].evaluate(inputs, second);
                self.arguments[2].evaluate(inputs, third);
                apply(inputs.seed, values, second, third);
            }
        }
    }
}

fn read(variable: Variable, inputs: &Inputs<'_>, values: &mut [f64]) {
    let each = values.iter_mut();
    match variable {
        Variable::Time => values.fill(inputs.time),
        Variable::Progress if inputs.duration > 0.0 => {
            each.zip(inputs.elapsed).for_each(|(value, elapsed)| *value = elapsed / inputs.duration);
        }
        Variable::Progress => values.fill(1.0),
        Variable::Index => each.zip(inputs.first as i32..).for_each(|(value, index)| *value = index.into()),
        Variable::Count => values.fill(inputs.count as f64),
        Variable::X => each.zip(inputs.middles).for_each(|(value, middle)| *value = middle.x.into()),
        Variable::Y => each.zip(inputs.middles).for_each(|(value, middle)| *value = middle.y.into()),
        Variable::Width => values.fill(inputs.size.x.into()),
        Variable::Height => values.fill(inputs.size.y.into()),
        Variable::Level => values.fill(inputs.sound.level(inputs.time).into()),
        Variable::Bass => values.fill(inputs.sound.bass(inputs.time).into()),
        Variable::Mid => values.fill(inputs.sound.mid(inputs.time).into()),
        Variable::Treble => values.fill(inputs.sound.treble(inputs.time).into()),
        Variable::Beat => values.fill(inputs.sound.beat(inputs.time).into()),
    }
}
