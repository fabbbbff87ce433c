import Mexcert.Claim
import Mexcert.Theory

/-! # What evidence has established about single positions -/
namespace Mexcert

inductive Value | p | n | grundy (value : Nat)

namespace Value

def Holds {α : Type} (game : Game α) (a : α) : Value → Prop
  | p => game.P a
  | n => game.N a
  | grundy value => game.misere = false ∧ game.Grundy a value

def isP : Value → Bool
  | p => true
  | n => false
  | grundy value => value == 0

def asGrundy : Value → Option Nat
  | grundy value => some value
  | _ => none

theorem Holds.outcome {α : Type} {game : Game α} {a} :
    ∀ {value : Value}, value.Holds game a → game.Outcome [a] value.isP
  | p, h | n, h => h
  | grundy _, ⟨normal, h⟩ => h.outcome normal

def function : Symbol → Value → Option Int
  | .grundy, grundy value => some value
  | _, _ => none

def predicate : Symbol → Value → Option Bool
  | .p, value => some value.isP
  | .n, value => some !value.isP
  | .decided, _ | .hasGrundy, grundy _ => some true
  | _, _ => none

variable {rules : Rules} {params at_ : List Int} {value : Value} {symbol : Symbol}

theorem Holds.function {result} (h : value.Holds (rules.game params) (.ofList rules.size at_))
    (known : value.function symbol = some result) : (rules.model params).function symbol at_ = result := by
  cases symbol <;> cases value <;> cases known
  exact h.2.grundy_eq

theorem Holds.predicate (h : value.Holds (rules.game params) (.ofList rules.size at_)) :
    Agrees (value.predicate symbol) ((rules.model params).predicate symbol at_) := by
  fun_cases Value.predicate
  · exact agrees_some.2 h.outcome.p_iff
  · simpa [Rules.model] using h.outcome.n_iff
  · simpa [Rules.model] using h.outcome.decided
  · exact agrees_some.2 (iff_of_true ⟨_, h.2⟩ rfl)
  · exact agrees_none

end Value

def Known := List Int → Option Value

def Known.Right (known : Known) (rules : Rules) (params : List Int) : Prop :=
  ∀ at_ value, known at_ = some value → value.Holds (rules.game params) (.ofList rules.size at_)

def Known.oracle (known : Known) : Oracle where
  function symbol at_ := (known at_).bind (Value.function symbol)
  predicate symbol at_ := (known at_).bind (Value.predicate symbol)

theorem Known.Right.sound {known : Known} {rules params} (right : known.Right rules params) :
    known.oracle.Sound (rules.model params) where
  function answer :=
    have ⟨_, found, answer⟩ := Option.bind_eq_some_iff.1 answer
    (right _ _ found).function answer
  predicate _ _ _ answer :=
    have ⟨_, found, answer⟩ := Option.bind_eq_some_iff.1 answer
    (right _ _ found).predicate _ answer

end Mexcert
