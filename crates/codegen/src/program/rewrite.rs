//! Passes that change a program's inputs and comments, and leave its shape alone.

use std::convert::Infallible;

use super::{Action, Argument, Expr, ExprKind, Program};

impl Program {
    /// Changes each input at every depth, the inner ones first.
    pub fn change_arguments(&mut self, change: &mut impl FnMut(&mut Argument)) {
        for statement in &mut self.statements {
            if let Action::Declare(declaration) = &mut statement.action {
                change_all(&mut declaration.arguments, change);
            }
        }
    }

    pub fn change_comments(&mut self, change: impl Fn(&mut String)) {
        self.statements.iter_mut().flat_map(|statement| &mut statement.comment).for_each(&change);
        self.change_arguments(&mut |argument| argument.comment.iter_mut().for_each(&change));
    }
}

fn change_all(arguments: &mut [Argument], change: &mut impl FnMut(&mut Argument)) {
    for argument in arguments {
        argument.value = with_changed(&argument.value, change);
        change(argument);
    }
}

fn with_changed(expr: &Expr, change: &mut impl FnMut(&mut Argument)) -> Expr {
    if let ExprKind::Args(arguments) = &expr.kind {
        let mut arguments = arguments.clone();
        change_all(&mut arguments, change);
        return Expr::new(ExprKind::Args(arguments), expr.ty.clone());
    }
    let Ok(changed) = expr.try_map::<Infallible>(&mut |child| Ok(with_changed(child, change)));
    changed
}
