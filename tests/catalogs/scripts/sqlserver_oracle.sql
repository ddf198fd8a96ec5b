USE [Hr]
GO
SET ANSI_NULLS ON
GO
IF NOT EXISTS (SELECT * FROM sys.objects WHERE name = N'Staff') BEGIN
CREATE TABLE [dbo].[Staff](
	[Id] [int] IDENTITY(1,1) NOT NULL,
	[Full Name] [nvarchar](max) NULL,
 CONSTRAINT [PK] PRIMARY KEY CLUSTERED ([Id] ASC) WITH (PAD_INDEX = OFF) ON [PRIMARY]
) ON [PRIMARY]
END
GO
CREATE PROCEDURE dbo.Tidy AS
BEGIN
CREATE TABLE #work (a int);
DROP TABLE dbo.Staff;
END
GO
EXEC sys.sp_addextendedproperty @name=N'MS_Description', @value=N'姓名' , @level0type=N'SCHEMA',@level0name=N'dbo', @level1type=N'TABLE',@level1name=N'Staff', @level2type=N'COLUMN',@level2name=N'Full Name'
EXEC sp_addextendedproperty 'MS_Description', N'员工', 'SCHEMA', N'dbo', 'TABLE', N'Staff'
GO
prompt Creating PAY's table
create table HR.PAY
(
  staff_id NUMBER(10) not null,
  amount   NUMBER(12,2) default 0,
  memo     VARCHAR2(200 BYTE)
)
tablespace USERS pctfree 10 storage (initial 64K)
/
comment on column HR.PAY.amount
  is '实发工资';
alter table HR.PAY add (bonus NUMBER, paid DATE);
alter table HR.PAY
  add constraint PK_PAY primary key (STAFF_ID) using index tablespace USERS;
