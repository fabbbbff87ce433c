import Mexcert.Syntax

/-!
# Evaluating a formula from partial knowledge

One evaluator serves for integers, intervals and progressions. A `Domain` says how to compute with descriptions of
integers. A truth value is an `Option Bool`, in which `none` means that the descriptions do not settle it.
-/
namespace Mexcert

/-- The truth value, if there is one, is that of the proposition. -/
def Agrees (truth : Option Bool) (proposition : Prop) : Prop :=
  ∀ value, truth = some value → (proposition ↔ value = true)

@[simp] theorem agrees_none {proposition} : Agrees none proposition := by simp [Agrees]

@[simp] theorem agrees_some {value proposition} : Agrees (some value) proposition ↔ (proposition ↔ value = true) := by
  simp only [Agrees, Option.some.injEq, forall_eq']

theorem Agrees.of_true {truth proposition} (h : Agrees truth proposition) (known : truth = some true) : proposition :=
  (h true known).2 rfl

theorem Agrees.of_false {truth proposition} (h : Agrees truth proposition) (known : truth = some false) :
    ¬ proposition :=
  fun holds => nomatch (h false known).1 holds

theorem Agrees.not {truth proposition} (h : Agrees truth proposition) : Agrees (truth.map (!·)) (¬ proposition) := by
  rcases truth with _ | _ | _ <;> simp_all

/-- The second truth value is worked out only if the first leaves the question open. -/
def Connective.evaluate (b : Unit → Option Bool) : Connective → Option Bool → Option Bool
  | .and, some false => some false
  | .or, some true | .implies, some false => some true
  | .and, some true | .or, some false | .implies, some true | .iff, some true => b ()
  | .iff, some false => (b ()).map (!·)
  | .and, none => (b ()).filter (!·)
  | .or, none | .implies, none => (b ()).filter id
  | .iff, none => none

theorem Connective.evaluate_agrees (connective : Connective) {a b p q} (first : Agrees a p) (second : Agrees (b ()) q) :
    Agrees (connective.evaluate b a) (connective.holds p q) := by
  cases connective <;> rcases a with _ | _ | _ <;> rcases known : b () with _ | _ | _ <;>
    simp_all [evaluate, Option.filter]

def Quantifier.evaluate (body : Int → Option Bool) : Quantifier → List Int → Option Bool
  | .some, [] => Option.some false
  | .all, [] => Option.some true
  | .some, u :: rest => Connective.or.evaluate (fun _ => Quantifier.some.evaluate body rest) (body u)
  | .all, u :: rest => Connective.and.evaluate (fun _ => Quantifier.all.evaluate body rest) (body u)

theorem Quantifier.evaluate_agrees (quantifier : Quantifier) {body} {proposition : Int → Prop} (values : List Int)
    (each : ∀ u, Agrees (body u) (proposition u)) :
    Agrees (quantifier.evaluate body values) (quantifier.holds (· ∈ values) proposition) := by
  induction values with
  | nil => cases quantifier <;> simp [evaluate]
  | cons u rest ih =>
    cases quantifier
    · simpa [evaluate] using Connective.or.evaluate_agrees (b := fun _ => _) (each u) ih
    · simpa [evaluate] using Connective.and.evaluate_agrees (b := fun _ => _) (each u) ih

/-- Any comparison, from a test for `a + gap ≤ b`. -/
def Relation.evaluate {D : Type} (atMost : D → Int → D → Option Bool) (a b : D) : Relation → Option Bool
  | .le => atMost a 0 b
  | .lt => atMost a 1 b
  | .eq => Connective.and.evaluate (fun _ => atMost b 0 a) (atMost a 0 b)
  | .ne => Connective.or.evaluate (fun _ => atMost b 1 a) (atMost a 1 b)

theorem Relation.evaluate_agrees {D : Type} {atMost : D → Int → D → Option Bool} {a b : D} {x y : Int}
    (relation : Relation) (forth : ∀ gap, Agrees (atMost a gap b) (x + gap ≤ y))
    (back : ∀ gap, Agrees (atMost b gap a) (y + gap ≤ x)) :
    Agrees (relation.evaluate atMost a b) (relation.holds x y) := by
  intro value known
  cases relation
  · rw [← forth 0 value known]; simp
  · rw [← forth 1 value known]; simp only [holds]; omega
  · rw [← Connective.and.evaluate_agrees (b := fun _ => atMost b 0 a) (forth 0) (back 0) value known]; simp; omega
  · rw [← Connective.or.evaluate_agrees (b := fun _ => atMost b 1 a) (forth 1) (back 1) value known]; simp; omega

/-- How to compute with descriptions of integers. -/
structure Domain (D : Type) where
  unknown : D
  number : Int → D
  /-- The integer, if the description leaves only one. -/
  exact : D → Option Int
  apply : Operation → D → D → D
  compare : Relation → D → D → Option Bool
  function : Symbol → List D → D
  predicate : Symbol → List D → Option Bool

variable {D : Type}

/-- Each description fits the integer in its place. -/
inductive AllFit (fits : D → Int → Prop) : List D → List Int → Prop
  | nil : AllFit fits [] []
  | cons {a x rest others} : fits a x → AllFit fits rest others → AllFit fits (a :: rest) (x :: others)

theorem AllFit.append {fits : D → Int → Prop} {a b x y} (first : AllFit fits a x) (second : AllFit fits b y) :
    AllFit fits (a ++ b) (x ++ y) := by
  induction first with
  | nil => exact second
  | cons head _ ih => exact .cons head ih

theorem AllFit.map {fits : D → Int → Prop} {describe : Int → D} (each : ∀ x, fits (describe x) x) :
    ∀ values : List Int, AllFit fits (values.map describe) values
  | [] => .nil
  | x :: rest => .cons (each x) (AllFit.map each rest)

structure Domain.Sound (domain : Domain D) (model : Model) (fits : D → Int → Prop) : Prop where
  unknown x : fits domain.unknown x
  number x : fits (domain.number x) x
  exact {a x y} : fits a x → domain.exact a = some y → x = y
  apply operation {a b x y} : fits a x → fits b y → fits (domain.apply operation a b) (operation.value x y)
  compare relation {a b x y} : fits a x → fits b y → Agrees (domain.compare relation a b) (relation.holds x y)
  function symbol {a x} : AllFit fits a x → fits (domain.function symbol a) (model.function symbol x)
  predicate symbol {a x} : AllFit fits a x → Agrees (domain.predicate symbol a) (model.predicate symbol x)

/-- All the integers, if each description leaves only one. -/
def allExact (exact : D → Option Int) : List D → Option (List Int)
  | [] => some []
  | a :: rest => (exact a).bind fun x => (allExact exact rest).map (x :: ·)

theorem allExact_sound {exact : D → Option Int} {fits : D → Int → Prop} {a x y} (all : AllFit fits a x)
    (each : ∀ {a x y}, fits a x → exact a = some y → x = y) (known : allExact exact a = some y) : x = y := by
  induction all generalizing y with
  | nil => simpa [allExact] using known
  | cons head _ ih =>
    simp only [allExact, Option.bind_eq_some_iff, Option.map_eq_some_iff] at known
    obtain ⟨_, first, _, rest, rfl⟩ := known
    rw [each head first, ih rest]

/-- The values of a range, if it is finite and its ends are known. -/
def Domain.range (domain : Domain D) (range : Range) (ends : List D) : Option (List Int) :=
  bif range.isFinite then (allExact domain.exact ends).map range.values else none

def Domain.fold (domain : Domain D) (values : List Int) (body : Int → D) : Fold → D
  | .sum => values.foldr (fun u => domain.apply .add (body u)) (domain.number 0)
  | .xor => values.foldl (fun earlier u => domain.apply .xor earlier (body u)) (domain.number 0)
  | .code => domain.unknown

section
variable (domain : Domain D)

mutual
def Term.evaluate (env : List D) : Term → D
  | .number value => domain.number value
  | .var place => env.getD place domain.unknown
  | .apply operation a b => domain.apply operation (a.evaluate env) (b.evaluate env)
  | .ite test yes no =>
    match test.evaluate env with
    | some true => yes.evaluate env
    | some false => no.evaluate env
    | none => domain.unknown
  | .fold fold range ends body =>
    match domain.range range (ends.evaluate env) with
    | some values => domain.fold values (fun u => body.evaluate (domain.number u :: env)) fold
    | none => domain.unknown
  | .shaped shape arguments => shape.evaluate (arguments.evaluate env)
  | .pick .. | .recur .. => domain.unknown
  | .call symbol arguments => domain.function symbol (arguments.evaluate env)

def Terms.evaluate (env : List D) : Terms → List D
  | .nil => []
  | .cons head tail => head.evaluate env :: tail.evaluate env

def Formula.evaluate (env : List D) : Formula → Option Bool
  | .truth value => some value
  | .compare relation a b => domain.compare relation (a.evaluate env) (b.evaluate env)
  | .not a => (a.evaluate env).map (!·)
  | .connect connective a b => connective.evaluate (fun _ => b.evaluate env) (a.evaluate env)
  | .ite test yes no =>
    match test.evaluate env with
    | some true => yes.evaluate env
    | some false => no.evaluate env
    | none => none
  | .quantify quantifier range ends body =>
    (domain.range range (ends.evaluate env)).bind
      (quantifier.evaluate fun u => body.evaluate (domain.number u :: env))
  | .atom symbol arguments => domain.predicate symbol (arguments.evaluate env)
end
end

variable {model : Model}

section
variable {domain : Domain D} {fits : D → Int → Prop}

theorem Domain.Sound.range (sound : domain.Sound model fits) {range ends x values} (all : AllFit fits ends x)
    (known : domain.range range ends = some values) :
    values = range.values x ∧ range.contains x = (· ∈ values) := by
  cases finite : range.isFinite <;> simp [Domain.range, finite] at known
  obtain ⟨y, exact, rfl⟩ := known
  cases allExact_sound all sound.exact exact
  exact ⟨rfl, funext fun _ => propext (Range.mem_values finite).symm⟩

private theorem fits_entry (sound : domain.Sound model fits) {env x} (all : AllFit fits env x) (place : Nat) :
    fits (env.getD place domain.unknown) (x.getD place 0) := by
  induction all generalizing place with
  | nil => exact sound.unknown _
  | cons head _ ih => cases place <;> simp_all

private theorem fits_fold (sound : domain.Sound model fits) {body : Int → D} {term : Int → Int}
    (each : ∀ u, fits (body u) (term u)) (values : List Int) :
    ∀ fold, fits (domain.fold values body fold) (fold.value values term)
  | .sum => by
    induction values with
    | nil => exact sound.number 0
    | cons u _ ih => exact sound.apply .add (each u) ih
  | .xor => by
    rw [Fold.value, xorOver, List.foldl_map]
    exact List.foldl_rel (r := fits) (sound.number 0) fun u _ _ _ earlier => sound.apply .xor earlier (each u)
  | .code => sound.unknown _

mutual
theorem Term.evaluate_fits (sound : domain.Sound model fits) {env x} (all : AllFit fits env x) :
    ∀ term : Term, fits (term.evaluate domain env) (term.value model x)
  | .number _ => sound.number _
  | .var place => fits_entry sound all place
  | .apply _ a b => sound.apply _ (a.evaluate_fits sound all) (b.evaluate_fits sound all)
  | .ite test yes no => by
    have agrees := test.evaluate_agrees sound all
    rw [Term.evaluate]
    split
    · simpa [agrees.of_true ‹_›] using yes.evaluate_fits sound all
    · simpa [agrees.of_false ‹_›] using no.evaluate_fits sound all
    · exact sound.unknown _
  | .fold _ _ ends body => by
    rw [Term.evaluate]
    split
    · rw [Term.value, ← (sound.range (ends.evaluate_fits sound all) ‹_›).1]
      exact fits_fold sound (fun u => body.evaluate_fits sound (.cons (sound.number u) all)) _ _
    · exact sound.unknown _
  | .shaped shape arguments => shape.evaluate_fits sound (arguments.evaluate_fits sound all)
  | .pick .. | .recur .. => sound.unknown _
  | .call _ arguments => sound.function _ (arguments.evaluate_fits sound all)

theorem Terms.evaluate_fits (sound : domain.Sound model fits) {env x} (all : AllFit fits env x) :
    ∀ terms : Terms, AllFit fits (terms.evaluate domain env) (terms.values model x)
  | .nil => .nil
  | .cons head tail => .cons (head.evaluate_fits sound all) (tail.evaluate_fits sound all)

theorem Formula.evaluate_agrees (sound : domain.Sound model fits) {env x} (all : AllFit fits env x) :
    ∀ formula : Formula, Agrees (formula.evaluate domain env) (formula.holds model x)
  | .truth _ => by simp [Formula.evaluate]
  | .compare _ a b => sound.compare _ (a.evaluate_fits sound all) (b.evaluate_fits sound all)
  | .not a => (a.evaluate_agrees sound all).not
  | .connect connective a b => connective.evaluate_agrees (a.evaluate_agrees sound all) (b.evaluate_agrees sound all)
  | .ite test yes no => by
    have agrees := test.evaluate_agrees sound all
    rw [Formula.evaluate]
    split
    · simpa [agrees.of_true ‹_›] using yes.evaluate_agrees sound all
    · simpa [agrees.of_false ‹_›] using no.evaluate_agrees sound all
    · exact agrees_none
  | .quantify quantifier range ends body => by
    rw [Formula.evaluate]
    cases known : domain.range range (ends.evaluate domain env) with
    | none => exact agrees_none
    | some values =>
      rw [Formula.holds, (sound.range (ends.evaluate_fits sound all) known).2]
      exact quantifier.evaluate_agrees values fun u => body.evaluate_agrees sound (.cons (sound.number u) all)
  | .atom _ arguments => sound.predicate _ (arguments.evaluate_fits sound all)
end
end

/-! ## Single integers -/

/-- What is known of the symbols. -/
structure Oracle where
  function : Symbol → List Int → Option Int
  predicate : Symbol → List Int → Option Bool

structure Oracle.Sound (oracle : Oracle) (model : Model) : Prop where
  function {symbol arguments value} :
    oracle.function symbol arguments = some value → model.function symbol arguments = value
  predicate symbol arguments : Agrees (oracle.predicate symbol arguments) (model.predicate symbol arguments)

def Oracle.empty : Oracle := ⟨fun _ _ => none, fun _ _ => none⟩

theorem Oracle.empty_sound (model : Model) : empty.Sound model := ⟨nofun, fun _ _ => agrees_none⟩

def Oracle.domain (oracle : Oracle) : Domain (Option Int) where
  unknown := none
  number := some
  exact := id
  apply
    | operation, some a, some b => some (operation.value a b)
    | _, _, _ => none
  compare
    | relation, some a, some b => some (relation.test a b)
    | _, _, _ => none
  function symbol arguments := (allExact id arguments).bind (oracle.function symbol)
  predicate symbol arguments := (allExact id arguments).bind (oracle.predicate symbol)

def IsValue (a : Option Int) (x : Int) : Prop := ∀ y, a = some y → x = y

theorem Oracle.Sound.domain {oracle : Oracle} (sound : oracle.Sound model) : oracle.domain.Sound model IsValue where
  unknown := nofun
  number _ _ := Option.some.inj
  exact fits := fits _
  apply _ a b _ _ _ _ := by cases a <;> cases b <;> simp_all [Oracle.domain, IsValue]
  compare _ a b _ _ _ _ := by cases a <;> cases b <;> simp_all [Oracle.domain, IsValue, -Relation.holds]
  function _ _ _ all _ known := by
    obtain ⟨_, exact, known⟩ := Option.bind_eq_some_iff.1 known
    exact allExact_sound all (· _) exact ▸ sound.function known
  predicate _ _ _ all _ known := by
    obtain ⟨_, exact, known⟩ := Option.bind_eq_some_iff.1 known
    exact allExact_sound all (· _) exact ▸ sound.predicate _ _ _ known

def Formula.test (oracle : Oracle) (env : List Int) (formula : Formula) : Option Bool :=
  formula.evaluate oracle.domain (env.map some)

/-- The values of terms that have no symbol. -/
def Terms.compute (env : List Int) (terms : Terms) : Option (List Int) :=
  allExact id (terms.evaluate Oracle.empty.domain (env.map some))

theorem Formula.test_agrees {oracle : Oracle} (sound : oracle.Sound model) (env : List Int) (formula : Formula) :
    Agrees (formula.test oracle env) (formula.holds model env) :=
  formula.evaluate_agrees sound.domain (.map sound.domain.number env)

theorem Terms.compute_sound {env values} {terms : Terms} (known : terms.compute env = some values) :
    terms.values model env = values :=
  have sound := (Oracle.empty_sound model).domain
  allExact_sound (terms.evaluate_fits sound (.map sound.number env)) sound.exact known

/-- Evaluation shows the statement, with nothing known of its variables. -/
def Statement.test (statement : Statement) : Bool :=
  statement.formula.evaluate Oracle.empty.domain (List.replicate statement.arity none) == some true

theorem Statement.valid_of_test {statement : Statement} (h : statement.test = true) : statement.Valid model := by
  intro env sized
  have sound := (Oracle.empty_sound model).domain
  have unknown : AllFit IsValue (List.replicate statement.arity none) env :=
    sized ▸ List.map_const' ▸ AllFit.map (describe := fun _ => none) sound.unknown env
  exact (statement.formula.evaluate_agrees sound unknown).of_true (eq_of_beq h)

end Mexcert
