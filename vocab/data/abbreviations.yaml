# Short forms that are usual in column names, as `short: long form`. A short form is always expanded,
# so none is also a common English word. Add your own in the workspace's vocab/abbreviations.yaml.

abbr: abbreviation
abbrev: abbreviation
acc: account
accr: accrued
acct: account
accum: accumulated
acq: acquisition
actv: active
addr: address
adj: adjustment
adm: admission
agg: aggregate
agmt: agreement
agt: agent
alloc: allocation
amnt: amount
amt: amount
anncmt: announcement
appl: application
appr: approval
appt: appointment
apt: apartment
arr: arrival
assoc: association
asst: assistant
attr: attribute
auth: authorization
avail: available
avg: average
bal: balance
bdgt: budget
bgn: begin
biz: business
bldg: building
bom: bill of materials
brch: branch
brnd: brand
bsn: business
calc: calculated
cate: category
catg: category
ccy: currency
cd: code
cert: certificate
cfg: configuration
chg: change
chk: check
chn: channel
chnl: channel
cls: class
cmpgn: campaign
cmt: comment
cnt: count
cntry: country
cnty: county
coef: coefficient
col: column
comm: commission
cond: condition
config: configuration
conn: connection
contr: contract
conv: conversion
coord: coordinate
corp: corporation
cpn: coupon
crs: course
crt: create
cst: cost
ctgy: category
ctrl: control
ctry: country
cty: city
cur: current
curr: current
cust: customer
cvr: conversion rate
db: database
del: delete
depr: depreciation
dept: department
desc: description
descr: description
dest: destination
diag: diagnosis
diff: difference
dir: direction
dlr: dealer
dlv: delivery
dlvy: delivery
dob: date of birth
doc: document
dod: date of death
dow: day of week
dpd: days past due
dpt: department
drv: driver
dscr: description
dsct: discount
dst: destination
dt: date
dte: date
dtl: detail
dttm: date time
dur: duration
edu: education
eff: effective
elec: electric
elev: elevation
emp: employee
empl: employee
empno: employee number
eng: english
enrl: enrollment
env: environment
eqp: equipment
equip: equipment
err: error
est: estimated
eta: estimated arrival time
etd: estimated departure time
eval: evaluation
evt: event
exch: exchange
excl: excluding
exec: execution
ext: extension
fac: faculty
fav: favorite
fcst: forecast
flg: flag
flr: floor
flt: flight
fname: first name
freq: frequency
frt: freight
fst: first
fx: foreign exchange
fy: fiscal year
gdp: gross domestic product
geo: geography
gl: general ledger
gndr: gender
gov: government
govt: government
gpa: grade point average
grd: grade
grp: group
hdr: header
hgt: height
hist: history
hldr: holder
hosp: hospital
hq: headquarters
hrs: hours
ht: height
idx: index
img: image
impr: impression
incl: including
incr: increase
indus: industry
info: information
init: initial
insp: inspection
inst: institution
instr: instructor
intl: international
intro: introduction
invc: invoice
invt: inventory
ipo: initial public offering
itm: item
jrnl: journal
kw: keyword
lang: language
lat: latitude
lbl: label
len: length
lgth: length
liab: liability
lic: license
lmt: limit
lname: last name
lng: longitude
loc: location
lon: longitude
lst: last
ltv: lifetime value
lvl: level
maint: maintenance
matl: material
max: maximum
mbr: member
mch: merchant
mdl: model
memb: member
mfg: manufacturing
mfr: manufacturer
mgmt: management
mgr: manager
min: minimum
mins: minutes
misc: miscellaneous
mkt: market
mktg: marketing
mname: middle name
mnth: month
mpg: miles per gallon
mrch: merchant
msg: message
mtd: month to date
mth: month
mthd: method
natl: national
nbr: number
nm: name
nme: name
notif: notification
nps: net promoter score
num: number
obj: object
occ: occupation
ofc: office
oper: operation
opr: operator
ord: order
ordr: order
org: organization
orig: original
os: operating system
ovd: overdue
param: parameter
pax: passenger
pct: percent
perc: percent
perf: performance
pers: person
phn: phone
pic: picture
pkg: package
plcy: policy
pmt: payment
pnl: profit and loss
poi: point of interest
pos: position
prc: price
prd: product
pref: preference
pres: president
prev: previous
prin: principal
prio: priority
prj: project
proc: process
prod: product
prof: professor
prog: program
proj: project
promo: promotion
prov: province
prvn: province
pswd: password
pts: points
pur: purchase
purch: purchase
pwd: password
pymt: payment
qlty: quality
qtd: quarter to date
qtr: quarter
qty: quantity
qual: qualification
rcpt: receipt
rcv: receive
rcvd: received
rcvr: receiver
recv: receive
ref: reference
reg: registration
regn: region
req: request
resp: response
rev: revenue
rfd: refund
rfnd: refund
rgn: region
rmk: remark
rnk: rank
rpt: report
rpy: repayment
rslt: result
rsn: reason
rsv: reservation
rt: rate
rte: route
rtn: return
rto: ratio
sal: salary
sch: school
sched: schedule
scr: score
secs: seconds
secu: security
sem: semester
seq: sequence
sess: session
settl: settlement
sgmt: segment
shp: shipment
shpmt: shipment
shr: share
sls: sales
sndr: sender
soc: state of charge
spd: speed
spec: specification
sqft: square feet
src: source
srv: service
ssn: social security number
std: standard
stf: staff
stk: stock
stmt: statement
stn: station
sts: status
stu: student
subj: subject
succ: success
supp: supplier
suppl: supplier
svc: service
sys: system
tbl: table
tchr: teacher
tel: telephone
tgt: target
tkt: ticket
tm: time
tmpl: template
tot: total
tp: type
trans: transaction
trd: trade
trx: transaction
ts: timestamp
ttl: total
txn: transaction
txt: text
typ: type
tz: time zone
uid: user id
univ: university
uom: unit of measure
upd: update
usr: user
util: utilization
val: value
veh: vehicle
ver: version
vndr: vendor
vol: volume
wgt: weight
wh: warehouse
whs: warehouse
whse: warehouse
wk: week
wt: weight
wtd: week to date
xfer: transfer
yob: year of birth
yr: year
yrs: years
ytd: year to date
