//! The sections of a test file, and how the games of each are played. Black is Left, with the stones `X`.

use bouton_core::base::Source;
use itertools::Itertools;

use super::boards::{Boards, Rulebooks};
use super::names::Cells;
use super::summand::Summand;
use super::values::{self, Value};
use super::written::Refusal;
use super::{king_dirt, sheep};

pub struct Section {
    game: String,
    pub is_impartial: bool,
}

impl Section {
    pub fn named(title: &str) -> Section {
        let title = title.split_whitespace().join(" ").to_lowercase();
        let game = title.strip_prefix("impartial ").unwrap_or(&title);
        Section { is_impartial: game != title || matches!(game, "kayles" | "nimber"), game: game.into() }
    }

    pub fn read(&self, source: Source, text: &str, rulebooks: &mut Rulebooks) -> Result<Summand, Refusal> {
        let is_impartial = self.is_impartial;
        let mut boards = Boards { source, is_impartial, rulebooks };
        match &self.game[..] {
            "nimber" => Ok(values::nimber(source, text)?),
            "kayles" => Ok(values::kayles(source, text)?),
            "integer_game" => Ok(Value::Integer.read(source, text, is_impartial)?),
            "dyadic_rational" => Ok(Value::Rational.read(source, text, is_impartial)?),
            "switch_game" => Ok(Value::Switch.read(source, text, is_impartial)?),
            "up_star" => Ok(Value::UpStar.read(source, text, is_impartial)?),
            _ if text.is_empty() => Ok(Summand::nothing()),
            "amazons" => boards.amazons(text),
            "cannibal_clobber" => boards.cannibal_clobber(text),
            "clobber" => boards.clobber(text, Cells::Grid),
            "clobber_1xn" => boards.clobber(text, Cells::Strip),
            "domineering" => boards.domineering(text),
            "elephants" => boards.elephants(text),
            "fission" => boards.fission(text),
            "gen_king_dirt" => king_dirt::read(source, text, is_impartial),
            "gen_toads" => boards.toads(text),
            "nogo" => boards.nogo(text, Cells::Grid),
            "nogo_1xn" => boards.nogo(text, Cells::Strip),
            "sheep" => sheep::read(source, text, is_impartial),
            "toppling_dominoes" => boards.toppling_dominoes(text),
            game => Err(Refusal::Lacking(format!("the game [{}]", game.escape_debug()))),
        }
    }
}
