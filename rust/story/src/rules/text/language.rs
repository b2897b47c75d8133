//! A language, as far as the engine needs to know it: its plural rules, and whether it is English.

use std::fmt;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use crate::rules::{ONE, Value, format_number};

pub(super) const PLURAL_CATEGORIES: [&str; 5] = ["zero", "one", "two", "few", "many"];

/// The default is one that is not known, which counts as English does.
#[derive(Clone, Default)]
pub(crate) struct Language {
    code: String,
    is_english: bool,
    plurals: Option<PluralRules>,
}

impl Language {
    /// From a code such as `es`, `pt_BR` or `pt-BR`, if Unicode has plural rules for it.
    pub fn of(code: &str) -> Result<Self, String> {
        let unknown =
            || format!("`{code}` is not a language's code, such as `en`, `es` or `pt_BR`");
        let id: LanguageIdentifier = code.parse().map_err(|_| unknown())?;
        let rules = |region| {
            let id = LanguageIdentifier::from_parts(id.language, None, region, &[]);
            PluralRules::create(id, PluralRuleType::CARDINAL).ok()
        };
        let plurals = Some(rules(id.region).or_else(|| rules(None)).ok_or_else(unknown)?);
        Ok(Self { code: code.to_owned(), is_english: id.language == "en", plurals })
    }

    /// It is empty if the language is not known.
    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn is_english(&self) -> bool {
        self.is_english
    }

    pub fn plural_category(&self, number: Value) -> &'static str {
        let Some(rules) = &self.plurals else { return if number == ONE { "one" } else { "other" } };
        match rules.select(format_number(number).as_str()) {
            Ok(PluralCategory::ZERO) => "zero",
            Ok(PluralCategory::ONE) => "one",
            Ok(PluralCategory::TWO) => "two",
            Ok(PluralCategory::FEW) => "few",
            Ok(PluralCategory::MANY) => "many",
            Ok(PluralCategory::OTHER) | Err(_) => "other",
        }
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Language").field(&self.code).finish()
    }
}
