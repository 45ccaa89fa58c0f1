<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="g1" title="Motion">
    <section ident="root_section">
      <item ident="i1" title="Energy">
        <itemmetadata><qtimetadata><qtimetadatafield>
          <fieldlabel>question_type</fieldlabel><fieldentry>multiple_choice_question</fieldentry>
        </qtimetadatafield></qtimetadata></itemmetadata>
        <presentation>
          <material><mattext texttype="text/html">&lt;div&gt;&lt;p&gt;What is &lt;img class="equation_image" src="https://school.example/equation_images/x" data-equation-content="\frac{1}{2}mv^2"&gt;&lt;span class="hidden-readable"&gt;&lt;math&gt;&lt;mn&gt;1&lt;/mn&gt;&lt;/math&gt;&lt;/span&gt; called?&lt;/p&gt;&lt;/div&gt;</mattext></material>
          <response_lid ident="response1" rcardinality="Single"><render_choice>
            <response_label ident="71"><material><mattext texttype="text/plain">momentum</mattext></material></response_label>
            <response_label ident="72"><material><mattext texttype="text/plain">kinetic energy</mattext></material></response_label>
          </render_choice></response_lid>
        </presentation>
        <resprocessing>
          <respcondition continue="Yes">
            <conditionvar><varequal respident="response1">71</varequal></conditionvar>
            <displayfeedback feedbacktype="Response" linkrefid="71_fb"/>
          </respcondition>
          <respcondition continue="No">
            <conditionvar><varequal respident="response1">72</varequal></conditionvar>
            <setvar action="Set" varname="SCORE">100</setvar>
          </respcondition>
        </resprocessing>
      </item>
      <item ident="i2" title="Ramp">
        <itemmetadata><qtimetadata><qtimetadatafield>
          <fieldlabel>question_type</fieldlabel><fieldentry>numerical_question</fieldentry>
        </qtimetadatafield></qtimetadata></itemmetadata>
        <presentation>
          <material><mattext texttype="text/html">&lt;p&gt;How many metres long is the ramp?&lt;img src="%24IMS-CC-FILEBASE%24/Uploaded%20Media/ramp.png?canvas_download=1"&gt;&lt;/p&gt;</mattext></material>
          <response_str ident="response1"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
        </presentation>
        <resprocessing><respcondition continue="No">
          <conditionvar><or>
            <varequal respident="response1">5.0</varequal>
            <and><vargte respident="response1">4.8999999999999995</vargte><varlte respident="response1">5.1</varlte></and>
          </or></conditionvar>
          <setvar action="Set" varname="SCORE">100</setvar>
        </respcondition></resprocessing>
      </item>
      <item ident="i3" title="Slope">
        <itemmetadata><qtimetadata><qtimetadatafield>
          <fieldlabel>question_type</fieldlabel><fieldentry>short_answer_question</fieldentry>
        </qtimetadatafield></qtimetadata></itemmetadata>
        <presentation>
          <material><mattext texttype="text/html">&lt;p&gt;What does the slope show?&lt;img src="https://school.example/graph.png"&gt;&lt;/p&gt;</mattext></material>
          <response_str ident="response1"><render_fib><response_label ident="answer1"/></render_fib></response_str>
        </presentation>
        <resprocessing><respcondition continue="No">
          <conditionvar><varequal respident="response1">speed</varequal><varequal respident="response1">velocity</varequal></conditionvar>
          <setvar action="Set" varname="SCORE">100</setvar>
        </respcondition></resprocessing>
      </item>
      <item ident="i4" title="Random">
        <itemmetadata><qtimetadata><qtimetadatafield>
          <fieldlabel>question_type</fieldlabel><fieldentry>calculated_question</fieldentry>
        </qtimetadatafield></qtimetadata></itemmetadata>
      </item>
    </section>
  </assessment>
</questestinterop>
