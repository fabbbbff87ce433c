import Mexcert.Derivation.Polynomial
import Mexcert.Syntax
import Mexcert.Tree

/-!
# The atoms of a derivation

The first atoms are the variables of the goal. Each later one is defined from earlier ones, so all of them have values.
A name that a certificate brings in by `obtain` or `cases` is an atom too: a choice, which needs no argument for
freshness.
-/
namespace Mexcert

inductive Head
  | operation (operation : Operation)
  /-- The second argument if the first is at least 0, and otherwise the third. -/
  | branch
  | symbol (symbol : Symbol)
  /-- Some integer that satisfies the body, with the arguments for its other variables. -/
  | witness (body : Formula)
  | shape (shape : Term)
  /-- The place of a true part, counted from 1. -/
  | place (parts : List Formula)
  deriving DecidableEq

noncomputable def Head.value (model : Model) (arguments : List Int) : Head → Int
  | .operation applied => applied.value (arguments.getD 0 0) (arguments.getD 1 0)
  | .branch => if 0 ≤ arguments.getD 0 0 then arguments.getD 1 0 else arguments.getD 2 0
  | .symbol called => model.function called arguments
  | .witness body => Classical.epsilon fun u => body.holds model (u :: arguments)
  | .shape term => term.value model arguments
  | .place parts => Classical.epsilon fun c : Int =>
    (1 ≤ c ∧ c ≤ parts.length) ∧ (parts.getD (c.toNat - 1) (.truth false)).holds model arguments

theorem Head.place_spec {model arguments} {parts : List Formula} (h : ∃ part ∈ parts, part.holds model arguments) :
    let c := (place parts).value model arguments
    (1 ≤ c ∧ c ≤ parts.length) ∧ (parts.getD (c.toNat - 1) (.truth false)).holds model arguments := by
  obtain ⟨part, member, holds⟩ := h
  obtain ⟨index, inside, rfl⟩ := List.getElem_of_mem member
  exact Classical.epsilon_spec (p := fun c : Int =>
    (1 ≤ c ∧ c ≤ parts.length) ∧ (parts.getD (c.toNat - 1) (.truth false)).holds model arguments)
    ⟨(index + 1 : Nat), by omega, by rw [Int.toNat_natCast]; simpa [inside] using holds⟩

structure Atom where
  head : Head
  arguments : List Polynomial

structure Atoms where
  definitions : Tree Atom
  /-- The numbers of the atoms whose arguments have this `hash`. -/
  index : Tree (List Nat)

namespace Atoms

def hash : List Polynomial → Nat
  | [] => 0
  | p :: rest => p.foldr (fun term sum => sum.add ((term.1.headD 0).mul term.2.natAbs)) ((hash rest).mul 1021)

variable (atoms : Atoms)

def defines (head : Head) (arguments : List Polynomial) (number : Nat) : Bool :=
  (atoms.definitions.find number).any fun atom => Polynomial.allSame atom.arguments arguments && atom.head = head

def find (head : Head) (arguments : List Polynomial) : Option Polynomial :=
  ((atoms.index.find (hash arguments)).bind (·.find? (atoms.defines head arguments))).map .atom

def isOrdered (arity : Nat) : Bool :=
  atoms.definitions.all fun number atom => arity.ble number && atom.arguments.all (·.isBelow number)

/-- The values agree with the definitions. -/
def Fit (model : Model) (values : Nat → Int) : Prop :=
  ∀ number atom, atoms.definitions.find number = some atom →
    values number = atom.head.value model (atom.arguments.map (·.value values))

private noncomputable def values (model : Model) (env : List Int) (number : Nat) : Int :=
  match atoms.definitions.find number with
  | some atom =>
    atom.head.value model <| atom.arguments.map <|
      Polynomial.value fun earlier => if earlier < number then values model env earlier else 0
  | none => env.getD number 0

variable {atoms} {model : Model}

theorem exists_fit {env : List Int} (ordered : atoms.isOrdered env.length) :
    ∃ values, atoms.Fit model values ∧ (List.range env.length).map values = env := by
  refine ⟨atoms.values model env, fun number atom found => ?_, List.ext_getElem (by simp) fun number _ inside => ?_⟩
  · have below := (Bool.and_eq_true_iff.1 (Tree.all_find ordered found)).2
    rw [values, found]
    exact congrArg (atom.head.value model) <|
      List.map_congr_left fun p member => Polynomial.value_below (List.all_eq_true.1 below p member)
  · rw [List.getElem_map, List.getElem_range, values]
    split
    · have := Nat.le_of_ble_eq_true (Bool.and_eq_true_iff.1 (Tree.all_find ordered ‹_›)).1
      omega
    · simp [inside]

variable {valuation : Nat → Int} {head : Head} {arguments : List Polynomial}

theorem Fit.defines {number} (fit : atoms.Fit model valuation) (h : atoms.defines head arguments number) :
    valuation number = head.value model (arguments.map (·.value valuation)) := by
  simp only [Atoms.defines, Option.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨atom, found, same, rfl⟩ := h
  exact Polynomial.eq_of_allSame same ▸ fit number atom found

theorem Fit.find {p} (fit : atoms.Fit model valuation) (h : atoms.find head arguments = some p) :
    p.value valuation = head.value model (arguments.map (·.value valuation)) := by
  simp only [Atoms.find, Option.map_eq_some_iff, Option.bind_eq_some_iff] at h
  obtain ⟨number, ⟨_, _, found⟩, rfl⟩ := h
  rw [Polynomial.value_atom, fit.defines (List.find?_some found)]

end Atoms
end Mexcert
