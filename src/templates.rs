//! The one renderer of handlebars templates.
