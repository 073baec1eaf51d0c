//! Gives shaped characters one width: the digits of a counter, or all under `character_width`.

use std::collections::HashMap;

use super::cluster::{Cluster, Kind, Orientation, Paragraph, Shaped};
use super::faces::FaceTable;
use super::shape::shape;
use crate::text::Face;
use crate::text::numbers::digit;
use crate::{Result, Style};

/// Makes each tabular digit as wide as the widest of its ten, since not every font has tabular figures, and notes
/// their glyphs.
pub(super) fn equalize_digits(text: &str, shaped: &mut Shaped, table: &mut FaceTable, style: &Style) -> Result<()> {
    let mut known = HashMap::new();
    for index in 0..shaped.clusters.len() {
        let cluster = &shaped.clusters[index];
        let is_alone = || cluster.glyphs.len() == 1 && shaped.clusters.get(index + 1).is_none_or(|next| !next.follows);
        let Some((zero, _)) = (cluster.is_tabular && is_alone()).then(|| digit(&text[cluster.bytes.clone()])).flatten()
        else {
            continue;
        };
        let key = (cluster.face, zero);
        let figures = match known.get(&key) {
            Some(&figures) => figures,
            None => ten_digits(cluster, zero, table, style)?.map(|(ids, widest)| {
                shaped.figures.push(ids);
                (shaped.figures.len() as u32 - 1, widest)
            }),
        };
        known.insert(key, figures);
        if let Some((figures, widest)) = figures {
            shaped.clusters[index].figures = Some(figures);
            if shaped.clusters[index].orientation == Orientation::Along {
                center(shaped, index..index + 1, widest, &table.faces);
            }
        }
    }
    Ok(())
}

/// The glyphs of the digits from `zero` on, shaped as `like` was, and the greatest advance, if its face has them all.
fn ten_digits(like: &Cluster, zero: char, table: &mut FaceTable, style: &Style) -> Result<Option<([u32; 10], f32)>> {
    let (text, length): (String, usize) = ((zero..).take(10).collect(), zero.len_utf8());
    let clusters = (0..10)
        .map(|at| Cluster { bytes: at * length..(at + 1) * length, orientation: Orientation::Along, ..like.clone() })
        .collect();
    let paragraphs = vec![Paragraph { clusters: 0..10, is_rtl: false, run: like.run }];
    let mut digits = Shaped { clusters, paragraphs, ..Shaped::default() };
    shape(&text, &mut digits, table, &Style { writing_mode: Style::default().writing_mode, ..style.clone() })?;
    let id = |cluster: &Cluster| Some(digits.glyphs[cluster.glyphs.clone()].first()?.id);
    let ids: Vec<u32> = digits.clusters.iter().filter_map(id).collect();
    // Digits that no font has are reported as missing, and still counted.
    if ids.iter().any(|&id| (id == 0) != (ids[0] == 0)) {
        return Ok(None);
    }
    let widest = ids.iter().map(|&id| own_advance(&table.faces[usize::from(like.face)], id)).fold(0.0, f32::max);
    Ok(ids.try_into().ok().map(|ids| (ids, widest)))
}

/// Centres each character in `width` px, but for those that are joined to another.
pub(super) fn set_widths(shaped: &mut Shaped, width: f32, faces: &[Face]) {
    let mut start = 0;
    while start < shaped.clusters.len() {
        let end = start + 1 + shaped.clusters[start + 1..].iter().take_while(|next| next.follows).count();
        let is_joined = [start, end].iter().any(|&at| shaped.clusters.get(at).is_some_and(|it| it.joins_previous));
        if matches!(shaped.clusters[start].kind, Kind::Visible | Kind::Space) && !is_joined {
            center(shaped, start..end, width, faces);
        }
        start = end;
    }
}

fn own_advance(face: &Face, id: u32) -> f32 {
    face.advance(id) + 2.0 * face.synthetic_bold
}

/// Gives each of the `members` of one shape `width` px, with the shape in their middle.
fn center(shaped: &mut Shaped, members: std::ops::Range<usize>, width: f32, faces: &[Face]) {
    let members = &mut shaped.clusters[members];
    let (room, face) = (width * members.len() as f32, &faces[usize::from(members[0].face)]);
    match &mut shaped.glyphs[members[0].glyphs.clone()] {
        // Its kerning is dropped.
        [glyph] if members[0].orientation == Orientation::Along => {
            glyph.offset.x = (room - own_advance(face, glyph.id)) / 2.0
        }
        glyphs => {
            let shift = (room - members.iter().map(|member| member.advance).sum::<f32>()) / 2.0;
            glyphs.iter_mut().for_each(|glyph| glyph.offset.x += shift);
        }
    }
    members.iter_mut().for_each(|member| member.advance = width);
}
