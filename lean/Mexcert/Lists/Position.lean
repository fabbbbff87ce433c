import Mexcert.Lists.Reading
import Mexcert.Rules

/-! # Positions that have lists in them -/
namespace Mexcert

def Coordinate : (isList : Bool) → Type
  | true => List Int
  | false => Int

def Coordinate.toCell : {isList : Bool} → Coordinate isList → Cell
  | true, x => (0, x)
  | false, x => (x, [])

def Coordinate.ofCell : (isList : Bool) → Cell → Coordinate isList
  | true, cell => cell.2
  | false, cell => cell.1

/-- `List Int × Int` for `[true, false]`, and so on. -/
def Position : List Bool → Type
  | [] => Unit
  | [only] => Coordinate only
  | first :: second :: rest => Coordinate first × Position (second :: rest)

def Position.toCells : {lists : List Bool} → Position lists → List Cell
  | [], _ => []
  | [_], x => [Coordinate.toCell x]
  | _ :: _ :: _, x => x.1.toCell :: toCells x.2

def Position.ofCells : (lists : List Bool) → List Cell → Position lists
  | [], _ => ()
  | [only], cells => Coordinate.ofCell only (cells.headD (0, []))
  | first :: second :: rest, cells => (.ofCell first (cells.headD (0, [])), ofCells (second :: rest) cells.tail)

/-- `∀ (x : List Int) (y : Int), property [x, y]`, and likewise for other coordinates. -/
def forCells : List Bool → (List Cell → Prop) → Prop
  | [], property => property []
  | isList :: rest, property => ∀ x : Coordinate isList, forCells rest fun later => property (x.toCell :: later)

/-- The cell is a natural number, or a list of `n` of them. -/
def IsNatural (n : Int) (cell : Cell) : (isList : Bool) → Prop
  | true => cell.2.length = n ∧ ∀ h ∈ cell.2, 0 ≤ h
  | false => 0 ≤ cell.1

/-- The conjunction, with no `True` at the end. -/
def allOf : List Prop → Prop
  | [] => True
  | [only] => only
  | first :: rest => first ∧ allOf rest

@[simp] theorem allOf_iff {propositions} : allOf propositions ↔ ∀ proposition ∈ propositions, proposition := by
  fun_induction allOf <;> simp_all [-eq_iff_iff]

theorem Position.toCells_ofCells (isList : Bool) (rest : List Bool) (cell : Cell) (cells : List Cell) :
    (ofCells (isList :: rest) (cell :: cells)).toCells =
      (Coordinate.ofCell isList cell).toCell :: (ofCells rest cells).toCells := by
  cases rest <;> rfl

theorem forCells_of {lists property} (each : ∀ cells, (Position.ofCells lists cells).toCells = cells → property cells) :
    forCells lists property := by
  induction lists generalizing property with
  | nil => exact each [] rfl
  | cons isList rest ih =>
    refine fun x => ih fun later same => each _ ?_
    rw [Position.toCells_ofCells, same]
    cases isList <;> rfl

/-- The kinds of the coordinates. -/
private abbrev kindsOf (lists : List Bool) (isNatural : Bool) : List Kind :=
  lists.map fun isList => bif isList then .list isNatural else .number

variable {hasTails : Bool} {n : Int} {lists : List Bool} {cells : List Cell} {codes : List Int}

theorem Stand.position (stand : Stand hasTails n [] (kindsOf lists false) cells codes) :
    Stand hasTails n [] (kindsOf lists false) (Position.ofCells lists cells).toCells (resize 0 lists.length codes) := by
  induction lists generalizing cells codes with
  | nil => exact .nil
  | cons isList rest ih =>
    rcases stand with _ | ⟨head, tail⟩
    rw [Position.toCells_ofCells]
    exact .cons (by cases isList <;> exact head) (ih tail)

theorem Stand.natural_iff (stand : Stand hasTails n [] (kindsOf lists false) cells codes) :
    allOf (List.zipWith (IsNatural n) cells lists) ↔ ∀ code ∈ codes, 0 ≤ code := by
  rw [allOf_iff]
  induction lists generalizing cells codes with
  | nil => cases stand; simp
  | cons isList rest ih =>
    rcases stand with _ | ⟨head, tail⟩
    simp only [List.zipWith_cons_cons, List.forall_mem_cons, ih tail]
    cases isList
    · rw [IsNatural, show _ = _ from head]
    · rw [IsNatural, head.2.2.1, eq_true head.1, true_and]

theorem Stand.natural (stand : Stand hasTails n [] (kindsOf lists false) cells codes) (natural : ∀ code ∈ codes, 0 ≤ code) :
    Stand hasTails n [] (kindsOf lists true) cells codes := by
  induction lists generalizing cells codes with
  | nil => exact stand
  | cons isList rest ih =>
    rcases stand with _ | ⟨head, tail⟩
    have ⟨first, later⟩ := List.forall_mem_cons.1 natural
    refine .cons ?_ (ih tail later)
    cases isList
    · exact head
    · exact ⟨head.1, fun _ => first, head.2.2⟩

/-- Codes without tails stand for their lists in both senses. -/
theorem Stand.allowTails {kinds} (stand : Stand false n [] kinds cells codes) : Stand hasTails n [] kinds cells codes := by
  induction stand with
  | nil => exact .nil
  | @cons kind _ _ _ _ _ head _ ih =>
    refine .cons ?_ ih
    cases kind with
    | list => exact ⟨head.1, head.2.1, head.2.2.1, fun natural i _ => head.2.2.2 natural i nofun⟩
    | _ => exact head

theorem exists_codes (sized : cells.length = lists.length) (natural : allOf (List.zipWith (IsNatural n) cells lists)) :
    ∃ codes, codes.length = lists.length ∧ Stand false n [] (kindsOf lists false) cells codes ∧ (true ∈ lists → 0 ≤ n) := by
  rw [allOf_iff] at natural
  induction lists generalizing cells with
  | nil => exact ⟨[], rfl, List.length_eq_zero_iff.1 sized ▸ .nil, nofun⟩
  | cons isList rest ih =>
    rcases cells with _ | ⟨cell, cells⟩
    · cases sized
    have ⟨first, later⟩ := List.forall_mem_cons.1 natural
    obtain ⟨codes, count, stand, length⟩ := ih (Nat.succ.inj sized) later
    cases isList
    · exact ⟨cell.1 :: codes, by simp [count], .cons rfl stand, by simpa using length⟩
    · exact ⟨_ :: codes, by simp [count], .cons (Kind.stands_of (isNatural := false) first.1 nofun) stand, fun _ => by have := first.1; omega⟩

theorem Position.length_toCells : ∀ {lists} (x : Position lists), x.toCells.length = lists.length
  | [], _ | [_], _ => rfl
  | _ :: _ :: _, x => congrArg (· + 1) (length_toCells x.2)

end Mexcert
