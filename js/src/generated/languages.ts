// Made by tools/page_types.py from ft_widget/texts/languages. Do not edit.

import * as en from "../../../ft_widget/texts/languages/en.json";
import * as nb from "../../../ft_widget/texts/languages/nb.json";

export const TEXTS = {
  en: { language: en.language, board: en.board, cards: en.cards },
  nb: { language: nb.language, board: nb.board, cards: nb.cards },
};
