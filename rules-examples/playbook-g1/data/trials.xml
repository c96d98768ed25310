<trials>
  <trial id="t1"><arm>drug</arm><arm>placebo</arm></trial>
  <trial id="t2"><arm>low</arm><arm>high</arm></trial>
</trials>
